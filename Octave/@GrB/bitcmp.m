function C = bitcmp(A, varargin)
% C = bitcmp(A, assumedtype) inverts each bit. With no assumedtype, a double has 53 bits, a single 24 and a logical 1.
%
%   Example:
%     C = bitcmp(GrB(sparse([5 0; 0 12]), 'uint8'))
if islogical(A)
  C = ~A;
  return
end
[type, result] = weft.bit_type(A, false, varargin{:});
C = GrB_mex('apply', ['bitcmp.' type], full(A));
if isfloat(A) && nargin == 1, C = bitand(C, uint64(flintmax(result)) - 1); end
C = GrB(C, result);
end
