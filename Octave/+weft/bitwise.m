function C = bitwise(op, A, B, varargin)
% bitand, bitor and bitxor.
[type, result] = weft.bit_type(A, B, varargin{:});
C = GrB(GrB_mex('zip', [op '.' type], A, B), result);
end
