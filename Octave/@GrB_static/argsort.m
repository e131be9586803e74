function [C, P] = argsort(A, varargin)
% [C, P] = GrB.argsort(A, dim, direction) sorts the entries of each column (dim 1, the default) or row (dim 2), and
% packs them at the start. P has the indices that they came from. The direction is 'ascend' or 'descend'.
% NaN counts as the largest value.
%
%   Example:
%     [C, P] = GrB.argsort(sparse([3 0; 0 5; 1 4]), 'descend')
[dim, direction] = deal(1, 'ascend');
for k = 1:numel(varargin)
  if ~ischar(varargin{k})
    dim = weft.whole(varargin{k}, 'a dimension');
  else
    direction = weft.choose(varargin{k}, {'ascend', 'descend'});
  end
end
if dim ~= 1 && dim ~= 2, weft.fail('the dimension is 1 or 2'); end
if nnz(isnan(GrB(A))) > 0 && isreal(A)
  [C, P] = sort_with_nan(A, dim, direction);
else
  [C, P] = GrB_mex('sort', A, direction, dim == 1);
end
end

% The engine's comparisons give NaN no place.
function [C, P] = sort_with_nan(A, dim, direction)
[at{1:2}, x] = GrB.extracttuples(A);
[~, order] = sort(x, direction);
[lines, within] = sort(at{3 - dim}(order));
order = order(within);
starts = [true; diff(lines) ~= 0];
firsts = find(starts);
to = {lines, lines};
to{dim} = (1:numel(x))' - firsts(cumsum(starts)) + 1;
C = GrB.build(to{:}, x(order), size(A, 1), size(A, 2));
P = GrB.build(to{:}, int64(at{dim}(order)), size(A, 1), size(A, 2));
end
