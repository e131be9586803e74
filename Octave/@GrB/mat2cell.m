function C = mat2cell(G, heights, widths)
% C = mat2cell(G, heights, widths) cuts G into a cell array of tiles. GrB.cell2mat joins them.
%
%   Example:
%     C = mat2cell(GrB(magic(4)), [1 3], [2 2]);
if nargin < 3, widths = size(G, 2); end
G = GrB(G);
sizes = {int64(weft.dense(heights)), int64(weft.dense(widths))};
ranges = {{}, {}};
for dim = 1:2
  last = int64(0);
  for extent = sizes{dim}(:)'
    ranges{dim}{end + 1} = {last + 1, last + extent};
    last = last + extent;
  end
  if last ~= size(G, dim) || any(sizes{dim} < 0), weft.fail('the tiles must add up to %dx%d', size(G)); end
end
C = cell(numel(ranges{1}), numel(ranges{2}));
for k = 1:numel(C)
  [i, j] = ind2sub(size(C), k);
  C{k} = GrB_mex('extract', G, ranges{1}{i}, ranges{2}{j});
end
end
