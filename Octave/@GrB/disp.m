function text = disp(G, level)
% disp(G, level) prints nothing at level 0, a summary at 1, the first entries at 2 (the default) and all at 3.
% Levels 4 and 5 are 2 and 3 with every digit.
%
%   Example:
%     disp(GrB(speye(2)), 3)
if nargin < 2, level = 2; end
if nargout > 0
  text = evalc('disp(G, level)');
else
  GrB_mex('print', G, level);
end
end
