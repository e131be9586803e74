function x = normdiff(A, B, p)
% x = GrB.normdiff(A, B, p) is norm(A - B, p).
%
%   Example:
%     x = GrB.normdiff([1 2 3], [1 2 5], Inf)
if nargin < 3, p = 2; end
if ~isequal(size(A), size(B)), weft.fail('the sizes differ: %dx%d and %dx%d', size(A), size(B)); end
x = norm(weft.floating(GrB(A)) - B, p);
end
