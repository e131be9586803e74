function C = prune(A, id)
% C = GrB.prune(A, id) drops the entries that equal id, by default zero. With NaN it drops the NaNs.
%
%   Example:
%     C = GrB.prune([1 Inf; 0 4], Inf)
if nargin < 2, id = false; end
if ~isscalar(id), weft.fail('id must be a scalar'); end
C = GrB_mex('select', '~=', A, id);
end
