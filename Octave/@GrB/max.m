function varargout = max(varargin)
% C = max(G), max(G, [], dim) or max(G, [], 'all') finds the largest element, and [C, I] also its index.
% C = max(A, B) compares two matrices. GrB.argmax looks only at the entries.
%
%   Example:
%     C = max(GrB(sparse([1 0; -2 4])), [], 2)
if nargin == 2 && nargout < 2
  varargout = {weft.ordered('max', varargin{:})};
elseif nargout < 2
  varargout = {GrB_mex('max', varargin{:})};
else
  [varargout{1:nargout}] = GrB_mex('max', varargin{:});
end
end
