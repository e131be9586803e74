function monoidinfo(varargin)
% GrB.monoidinfo(monoid, type) describes a monoid.
%
%   any type         + * any
%   not complex      min max
%   logical          | & xor xnor
%   unsigned         bitor bitand bitxor bitxnor
%
%   Example:
%     GrB.monoidinfo('max', 'uint8')
weft.describe('monoid', varargin{:});
end
