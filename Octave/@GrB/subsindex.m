function I = subsindex(G)
% Lets a GrB matrix index a built-in one.
%
%   Example:
%     x = 10:10:50;
%     x(GrB([2 4]))
if islogical(G), I = find(G) - 1; else, I = weft.dense(G) - 1; end
end
