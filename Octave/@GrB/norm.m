function x = norm(G, p, lines)
% x = norm(G, p), where p is 1, 2 (the default), Inf or 'fro', or any number for a vector.
% The host computes the 2-norm of a matrix, and Octave's norm(G, p, 'rows') and norm(G, p, 'columns').
%
%   Example:
%     x = norm(GrB(sparse([1 0; -2 4])), 1)
if nargin < 2, p = 2; end
p = weft.dense(p);
if strcmpi(p, 'inf'), p = Inf; end
if strcmpi(p, '-inf'), p = -Inf; end
G = weft.floating(G);
if nargin > 2
  x = norm(weft.host(G), p, lines);
elseif ischar(p) && ~strcmp(p, 'fro')
  x = norm(weft.host(G), p);
elseif isempty(G)
  x = 0;
elseif isvector(G) || strcmp(p, 'fro')
  x = norm([GrB_mex('values', G); zeros(double(~GrB_mex('isfull', G)), 1)], p);
elseif isequal(p, 1) || isequal(p, Inf)
  x = norm([GrB_mex('values', sum(abs(G), 1 + isinf(p))); 0], Inf);
else
  x = norm(weft.dense(G), p);
end
end
