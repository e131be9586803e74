function [lower, upper] = bandwidth(G, side)
% [lower, upper] = bandwidth(G) counts the diagonals with nonzeros below and above the main one.
% bandwidth(G, 'lower') and bandwidth(G, 'upper') give one of them.
%
%   Example:
%     [lower, upper] = bandwidth(GrB(sparse([1 0; 2 4])))
if nargin > 1 && nargout > 1, weft.fail('with ''lower'' or ''upper'' there is only one result'); end
[I, J] = find(G);
lower = max([I(:) - J(:); 0]);
upper = max([J(:) - I(:); 0]);
if nargin > 1 && strcmp(weft.choose(side, {'lower', 'upper'}), 'upper'), lower = upper; end
end
