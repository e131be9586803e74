function C = bitshift(A, k, varargin)
% C = bitshift(A, k, assumedtype) shifts left by k bits, or right if k is negative.
%
%   Example:
%     C = bitshift(GrB(sparse([5 0; 0 12]), 'uint8'), 2)
[type, result] = weft.bit_type(A, false, varargin{:});
C = GrB(GrB_mex('zip', ['bitshift.' type], A, GrB(k, 'double')), result);
end
