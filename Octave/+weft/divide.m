function C = divide(name, divisor, A, B)
% A \ B or A / B, where NAME is 'ldivide' or 'rdivide'.
if isscalar(divisor)
  C = feval(name, A, B);
else
  C = GrB_mex('solve', ['m' name], weft.floating(A), weft.floating(B));
end
end
