function C = imag(G)
% C = imag(G) is the imaginary part.
%
%   Example:
%     C = imag(GrB(sparse([0.5 0; -1.25 2+1i])))
if isreal(G)
  C = GrB(size(G, 1), size(G, 2), GrB_mex('type', G));
else
  C = GrB_mex('apply', 'imag', G);
end
end
