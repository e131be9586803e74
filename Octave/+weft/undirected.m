function A = undirected(A, varargin)
% The pattern of a graph without its self-edges. With 'check', an asymmetry is an error.
weft.square(A);
A = GrB_mex('apply', '1.logical', A);
for k = 1:numel(varargin)
  weft.choose(varargin{k}, {'check', 'symmetric'});
  if ~issymmetric(A), weft.fail('the graph must be undirected, so its matrix must be symmetric'); end
end
A = GrB_mex('select', 'offdiag', A, 0);
end
