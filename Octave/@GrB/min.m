function varargout = min(varargin)
% C = min(G), min(G, [], dim) or min(G, [], 'all') finds the smallest element, and [C, I] also its index.
% C = min(A, B) compares two matrices. GrB.argmin looks only at the entries.
%
%   Example:
%     C = min(GrB(sparse([1 0; -2 4])), [], 2)
if nargin == 2 && nargout < 2
  varargout = {weft.ordered('min', varargin{:})};
elseif nargout < 2
  varargout = {GrB_mex('min', varargin{:})};
else
  [varargout{1:nargout}] = GrB_mex('min', varargin{:});
end
end
