function tf = isequaln(varargin)
% isequaln(A, B, ...) is isequal, with NaN equal to NaN.
%
%   Example:
%     isequaln(GrB([1 NaN]), [1 NaN])
tf = all(cellfun(@(A) (isnumeric(A) || islogical(A)) && ndims(A) == 2, varargin));
if ~tf, return, end
nans = cellfun(@(A) isnan(GrB(A)), varargin, 'UniformOutput', false);
others = cellfun(@(A) GrB_mex('select', '~=', A, NaN), varargin, 'UniformOutput', false);
tf = isequal(nans{:}) && isequal(others{:});
end
