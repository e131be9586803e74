function C = diag(G, k, n)
% C = diag(G, k) extracts diagonal k of a matrix, or puts a vector there. Diagonal 0, the default, is the main one.
% C = diag(v, m, n) is m-by-n.
%
%   Example:
%     C = diag(GrB(magic(3)), 1)
if nargin < 3
  if nargin < 2, k = 0; end
  C = GrB_mex('diag', G, k);
elseif isvector(G)
  C = GrB_mex('resize', GrB_mex('diag', G, 0), k, n);
else
  weft.fail('diag(v, m, n) needs a vector');
end
end
