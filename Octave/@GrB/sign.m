function C = sign(G)
% C = sign(G) is G ./ abs(G), or 0 at a zero.
%
%   Example:
%     C = sign(GrB(sparse([0.5 0; -1.25 2+1i])))
C = GrB(GrB_mex('map', 'sign', G), GrB_mex('type', G));
end
