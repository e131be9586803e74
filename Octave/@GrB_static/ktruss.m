function C = ktruss(A, k, varargin)
% C = GrB.ktruss(A, k, 'check') is the largest subgraph of an undirected graph in which every edge is in at least k - 2
% triangles; C(i, j) counts them. k is 3 by default, and 'check' verifies that A is symmetric, with a zero diagonal.
%
%   Example:
%     C = GrB.ktruss(sparse([0 1 1 0; 1 0 1 0; 1 1 0 1; 0 0 1 0]), 3)
if nargin < 2, k = 3; end
if weft.whole(k, 'k') < 3, weft.fail('k must be at least 3'); end
C = GrB(weft.simple_graph(A, varargin{:}), 'int32');
options = struct('mask', 'structural', 'out', 'replace');
edges = -1;
while GrB.entries(C) ~= edges
  edges = GrB.entries(C);
  C = GrB.select(GrB.mxm(C, C, '+.pair', C, C, options), '>=', k - 2);
end
end
