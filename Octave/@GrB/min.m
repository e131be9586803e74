function varargout = min(varargin)
% C = min(G), min(G, [], dim) or min(G, [], 'all') finds the smallest element, and [C, I] also its index.
% C = min(A, B) compares two matrices. GrB.argmin looks only at the entries.
%
%   Example:
%     C = min(GrB(sparse([1 0; -2 4])), [], 2)
[varargout{1:nargout}] = GrB_mex('min', varargin{:});
if ~isobject(varargout{1}), varargout = {weft.on_host('min', varargin{:})}; end
end
