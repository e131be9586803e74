function tf = mirrors(G, mirror, option)
% Whether G equals its MIRROR. OPTION is 'skew', 'nonskew' or a tolerance.
tf = size(G, 1) == size(G, 2);
if nargin < 3, option = 0; end
if ischar(option)
  if strcmp(weft.choose(option, {'skew', 'nonskew'}), 'skew'), mirror = -weft.floating(mirror); end
  option = 0;
end
if tf && option == 0
  tf = isequal(G, mirror);
elseif tf
  tf = norm(weft.floating(G) - mirror, Inf) <= weft.dense(option) * norm(G, Inf);
end
end
