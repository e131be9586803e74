function C = sparse(G, varargin)
% C = sparse(G) is a GrB matrix in a sparse form. GrB.prune drops zeros, and double gives a built-in matrix.
%
%   Example:
%     C = sparse(GrB([1 2; 3 4]))
if nargin == 1
  C = GrB(G, 'sparse/hypersparse');
else
  list = weft.all_on_host([{G}, varargin], @weft.dense);
  C = GrB(sparse(list{:}));
end
end
