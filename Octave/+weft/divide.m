function C = divide(name, divisor, A, B)
% A \ B or A / B, where NAME is 'ldivide' or 'rdivide'. Unless the divisor is a scalar, the host solves the system.
if isscalar(divisor)
  C = feval(name, A, B);
else
  C = weft.on_host(['m' name], weft.floating(A), weft.floating(B));
end
end
