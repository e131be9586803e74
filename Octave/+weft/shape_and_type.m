function [m, n, type] = shape_and_type(type, varargin)
% A shape, and then perhaps a type, or 'like' and a matrix.
if nargin > 2 && isequal(varargin{end - 1}, 'like')
  type = GrB_mex('type', varargin{end});
  varargin(end - 1:end) = [];
elseif nargin > 1 && ischar(varargin{end})
  type = varargin{end};
  varargin(end) = [];
end
[m, n] = weft.shape(varargin{:});
end
