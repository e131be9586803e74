function C = eps(G)
% C = eps(G) is the floating-point spacing at each element: for a complex one, the larger of those at its two parts.
%
%   Example:
%     C = eps(GrB(single([1 8; 0 16i])))
if ~isfloat(G), weft.fail('eps needs a floating-point matrix, not one of type %s', GrB_mex('type', G)); end
C = weft.map_on_host(@spacing, G);
end

function gap = spacing(x)
gap = eps(max(abs(real(x)), abs(imag(x))));
gap(isnan(x)) = NaN;
end
