function C = bitget(A, k, varargin)
% C = bitget(A, k, assumedtype) is bit k of each element. The lowest bit is 1.
%
%   Example:
%     C = bitget(GrB(sparse([5 0; 0 12]), 'uint8'), 3)
[type, result] = weft.bit_type(A, false, varargin{:});
C = GrB(GrB_mex('zip', ['bitget.' type], A, weft.bit_numbers(k, type)), result);
end
