function [F, E] = log2(G)
% C = log2(G) is the binary logarithm of each element. [F, E] = log2(G) splits G into F .* 2 .^ E.
%
%   Example:
%     [F, E] = log2(GrB(sparse([8 0; 3 1])))
if nargout < 2
  F = GrB_mex('map', 'log2', G, 0, Inf);
else
  [f, e] = log2(GrB_mex('values', weft.floating(G)));
  F = GrB_mex('revalue', G, f);
  E = GrB_mex('revalue', G, e);
end
end
