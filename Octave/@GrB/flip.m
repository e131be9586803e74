function C = flip(G, dim)
% C = flip(G, dim) reverses the order of the rows (dim 1) or the columns (dim 2).
%
%   Example:
%     C = flip(GrB(magic(3)), 2)
if nargin < 2, dim = 1 + (size(G, 1) == 1); end
if isequal(dim, 'all'), dim = 3; end
dim = weft.whole(dim, 'a dimension');
if dim < 1, weft.fail('a dimension must be positive'); end
lists = {{}, {}};
if dim <= 2, lists{dim} = {size(G, dim), -1, 1}; end
C = GrB_mex('extract', G, lists{:});
end
