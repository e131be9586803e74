function A = simple_graph(A, varargin)
% Like weft.undirected, but with 'check' a self-edge is an error too.
edges = weft.undirected(A, varargin{:});
if any(strcmpi(varargin, 'check')) && nnz(diag(GrB(A))) > 0
  weft.fail('the graph must have no self-edges, so its diagonal must be zero');
end
A = edges;
end
