function [m, n] = shape(varargin)
% From (), (n), ([m n]) or (m, n). A negative size is zero.
sizes = weft.all_on_host(varargin, @weft.dense);
if nargin == 0, sizes = {1}; end
if nargin == 1, sizes = num2cell(sizes{1}); end
if isempty(sizes) || ~all(cellfun(@(x) isequal(x, 1), sizes(3:end)))
  weft.fail('a matrix has two dimensions');
end
m = max(weft.whole(sizes{1}, 'a dimension'), 0);
n = max(weft.whole(sizes{min(2, end)}, 'a dimension'), 0);
end
