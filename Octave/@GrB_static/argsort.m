function [C, P] = argsort(A, varargin)
% [C, P] = GrB.argsort(A, dim, direction) sorts the entries of each column (dim 1, the default) or row (dim 2), and
% packs them at the start. P has the indices that they came from. The direction is 'ascend' or 'descend'.
%
%   Example:
%     [C, P] = GrB.argsort(sparse([3 0; 0 5; 1 4]), 'descend')
[dim, comparison] = deal(1, '<');
for k = 1:numel(varargin)
  if ~ischar(varargin{k})
    dim = weft.whole(varargin{k}, 'a dimension');
  elseif strcmp(weft.choose(varargin{k}, {'ascend', 'descend'}), 'descend')
    comparison = '>';
  end
end
if dim ~= 1 && dim ~= 2, weft.fail('the dimension is 1 or 2'); end
[C, P] = GrB_mex('sort', A, comparison, dim == 1);
end
