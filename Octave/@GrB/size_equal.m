function tf = size_equal(varargin)
% size_equal(A, B, ...) is true if they all have one size.
%
%   Example:
%     size_equal(GrB(2, 3), ones(2, 3))
tf = all(cellfun(@(A) isequal(size(A), size(varargin{1})), varargin));
end
