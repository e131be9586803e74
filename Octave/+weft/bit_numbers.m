function k = bit_numbers(k, type)
% K as a matrix, once it is known to number bits of the type.
k = GrB(k, 'double');
bits = 8 * numel(typecast(zeros(1, type), 'uint8'));
if ~GrB_mex('isfull', k) || nnz(k < 1 | k > bits | k ~= fix(k)) > 0
  weft.fail('a bit of a %s is numbered from 1 to %d', type, bits);
end
end
