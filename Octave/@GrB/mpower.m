function C = mpower(A, B)
% C = A ^ B. The host takes over unless B is a whole number that is not negative.
%
%   Example:
%     C = GrB([1 1; 1 0]) ^ 10
if isscalar(A) && isscalar(B)
  C = A .^ B;
  return
end
k = weft.dense(B);
if ~isscalar(k) || ~isreal(k) || ~isfinite(k) || k < 0 || k ~= fix(k)
  C = weft.on_host('mpower', weft.dense(weft.floating(A)), k);
elseif k == 0
  C = weft.identity(weft.square(A), GrB_mex('type', A));
elseif k == 1
  weft.square(A);
  C = GrB(A);
else
  C = mpower(GrB(A), floor(double(k) / 2));
  C = C * C;
  if mod(k, 2), C = C * A; end
end
end
