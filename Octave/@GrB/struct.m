function s = struct(varargin)
% s = struct(G) holds G as plain data, and GrB(s) restores it.
%
%   Example:
%     G = GrB(struct(GrB(speye(2))))
if nargin == 1
  s = builtin('struct', 'blob', GrB_mex('serialize', varargin{1}, 0));
else
  s = builtin('struct', varargin{:});
end
end
