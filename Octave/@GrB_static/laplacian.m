function L = laplacian(A, type, varargin)
% L = GrB.laplacian(A, type, 'check') is the Laplacian of an undirected graph: each node's degree on the diagonal, and
% -1 for each edge. The type is 'double' by default, and 'check' verifies that A is symmetric.
%
%   Example:
%     L = GrB.laplacian(sparse([0 1 1; 1 0 0; 1 0 0]))
if nargin < 2, type = 'double'; end
if ~GrB.issigned(type), weft.fail('a Laplacian needs a signed type'); end
A = GrB(weft.undirected(A, varargin{:}), type);
L = diag(GrB.vreduce('+', A)) - A;
end
