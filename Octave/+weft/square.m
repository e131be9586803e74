function n = square(A)
% The number of rows of A, which must be square.
[m, n] = size(A);
if m ~= n, weft.fail('the matrix must be square, not %dx%d', m, n); end
end
