function C = bitset(A, k, varargin)
% C = bitset(A, k, value, assumedtype) sets bit k of each element, or clears it where value is zero.
%
%   Example:
%     C = bitset(GrB(sparse([5 0; 0 12]), 'uint8'), 3, 0)
value = true;
if nargin > 2 && ~ischar(varargin{1})
  value = varargin{1} ~= 0;
  varargin(1) = [];
end
[type, result] = weft.bit_type(A, false, varargin{:});
k = weft.bit_numbers(k, type);
bits = GrB_mex('select', 'nonzero', GrB_mex('zip', ['bitset.' type], false, k) .* value);
C = GrB(GrB_mex('zip', ['bitor.' type], GrB_mex('zip', ['bitclr.' type], A, k), bits), result);
end
