function C = incidence(A, varargin)
% C = GrB.incidence(A) has a column for each edge (i, j), with -1 in row i and 1 in row j. Self-edges are left out.
% Options: a signed type; 'directed' (the default); 'undirected' or 'lower' for the lower triangle alone; 'upper'.
%
%   Example:
%     C = GrB.incidence(sparse([1 1 3], [2 3 2], 1, 3, 3), 'int8')
n = weft.square(A);
A = GrB.offdiag(A);
type = 'double';
for k = 1:numel(varargin)
  switch lower(varargin{k})
    case {'directed', 'unsymmetric'}
    case {'undirected', 'symmetric', 'lower'}, A = tril(A);
    case 'upper', A = triu(A);
    otherwise, type = varargin{k};
  end
end
if ~GrB.issigned(type), weft.fail('an incidence matrix needs a signed type'); end
[I, J] = GrB.extracttuples(A, struct('format', 'by col'));
edges = (1:numel(I))';
C = GrB.build([I; J], [edges; edges], [-ones(size(I)); ones(size(I))], n, numel(I), '+', type);
end
