function C = spones(G, type)
% C = spones(G) or spones(G, type) has a 1 for each entry of G, even one that is zero. C has the type of G by default.
%
%   Example:
%     C = spones(GrB(sparse([5 0; 0 2])), 'int8')
if nargin < 2, type = GrB_mex('type', G); end
C = GrB_mex('apply', ['1.' type], G);
end
