function [type, result] = bit_type(A, B, assumed)
% The integer type in which to work on the bits of A and B, and the type of the result.
if nargin < 3, assumed = 'uint64'; end
result = GrB_mex('optype', A, B);
if isinteger(A) && ~isinteger(B), result = GrB_mex('type', A); end
if isinteger(B) && ~isinteger(A), result = GrB_mex('type', B); end
type = result;
if ~isinteger(A) && ~isinteger(B), type = assumed; end
for operand = {A, B}
  X = GrB(operand{1});
  if isfloat(X) && (~isreal(X) || nnz(X ~= fix(X)) > 0 || nnz(X < intmin(type)) > 0 || nnz(X > intmax(type)) > 0)
    weft.fail('bitwise operands must be whole numbers in the range of %s', type);
  end
end
end
