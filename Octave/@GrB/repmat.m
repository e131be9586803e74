function C = repmat(G, varargin)
% C = repmat(G, m, n) or repmat(G, [m n]) tiles G.
%
%   Example:
%     C = repmat(GrB(speye(2)), 1, 2)
[m, n] = weft.shape(varargin{:});
if isscalar(G) && GrB_mex('isfull', G)
  C = GrB_mex('fill', G, m, n);
else
  C = GrB_mex('kronecker', '2nd', GrB_mex('fill', true, m, n), G);
end
end
