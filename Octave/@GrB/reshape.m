function C = reshape(G, varargin)
% C = reshape(G, m, n) or reshape(G, [m n]) keeps the order of the elements by column. One size can be [].
% C = reshape(..., 'by row') keeps their order by row.
%
%   Example:
%     C = reshape(GrB(magic(4)), 2, [])
by_row = false;
if nargin > 2 && ischar(varargin{end})
  by_row = strcmp(weft.choose(varargin{end}, {'by row', 'by col', 'by column'}), 'by row');
  varargin(end) = [];
end
if numel(varargin) == 2 && xor(isempty(varargin{1}), isempty(varargin{2}))
  unknown = 1 + isempty(varargin{2});
  known = int64(weft.whole(varargin{3 - unknown}, 'a dimension'));
  varargin{unknown} = int64(size(G, 1)) * int64(size(G, 2)) / known;
elseif isempty(varargin) || (isscalar(varargin) && numel(varargin{1}) < 2)
  weft.fail('reshape needs two dimensions');
end
[m, n] = weft.shape(varargin{:});
C = GrB_mex('reshape', G, m, n, by_row);
end
