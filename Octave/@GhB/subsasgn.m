function H = subsasgn(H, s, X)
% H(I, J) = X, H(I) = X or H(mask) = X, as for GrB, but in place: every variable that refers to H sees the change.
%
%   Example:
%     H = GhB(3, 3);
%     K = H;
%     K(2, 2) = 7;
%     H
H = GrB_mex('GhB.subsasgn', H, s, X);
end
