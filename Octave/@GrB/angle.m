function C = angle(G)
% C = angle(G) is the phase angle, in radians.
%
%   Example:
%     C = angle(GrB(sparse([0.5 0; -1.25 2+1i])))
if isreal(G)
  C = GrB_mex('zip', 'atan2', false, weft.floating(G));
else
  C = GrB_mex('apply', 'angle', G);
end
end
