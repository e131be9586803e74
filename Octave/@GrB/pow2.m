function C = pow2(F, E)
% C = pow2(G) is 2 .^ G. C = pow2(F, E) is F .* 2 .^ fix(E).
%
%   Example:
%     C = pow2(GrB(sparse([3 0; -1 2])), 4)
if nargin == 1
  C = GrB_mex('map', 'pow2', F);
elseif isreal(F)
  E = GrB(real(E));
  C = GrB_mex('zip', 'pow2', weft.floating(F), E);
  % The engine's operator takes NaN for 0.
  if nnz(isnan(E)) > 0, C = C + GrB_mex('select', '==', E, NaN); end
else
  F = GrB(F);
  C = GrB_mex('zip', 'cmplx', pow2(real(F), E), pow2(imag(F), E));
end
end
