function C = complex(A, B)
% C = complex(G) or complex(A, B) is a built-in complex matrix, sparse unless it has every entry.
%
%   Example:
%     C = complex(GrB(speye(2)), 3)
if nargin == 2
  if ~isreal(A) || ~isreal(B), weft.fail('both parts of a complex matrix must be real'); end
  A = GrB_mex('zip', 'cmplx', weft.floating(A), B);
end
C = complex(weft.host(weft.floating(A)));
end
