function C = kron(A, B, varargin)
% C = kron(A, B, ...) is the Kronecker product.
%
%   Example:
%     C = kron(GrB(speye(2)), [1 2; 3 4])
C = GrB_mex('kronecker', '*', A, B);
if nargin > 2, C = kron(C, varargin{:}); end
end
