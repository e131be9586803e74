function C = expand(scalar, S, type)
% C = GrB.expand(scalar, S, type) puts the scalar at each entry of S. C has the scalar's type by default.
%
%   Example:
%     C = GrB.expand(pi, speye(2))
if nargin < 3, type = GrB_mex('type', scalar); end
if ~isscalar(scalar), weft.fail('the first argument must be a scalar'); end
C = GrB_mex('apply2', ['2nd.' type], S, scalar);
end
