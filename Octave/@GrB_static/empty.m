function C = empty(varargin)
% C = GrB.empty(m, n) has no elements, so m or n must be 0. GrB.empty is 0-by-0.
%
%   Example:
%     C = GrB.empty(0, 3)
if nargin == 0, varargin = {0}; end
C = GrB.zeros(varargin{:});
if ~isempty(C), weft.fail('a dimension of an empty matrix must be 0'); end
end
