function tf = isequal(A, B, varargin)
% isequal(A, B, ...) is true if the sizes and values agree. Types and stored zeros do not matter.
%
%   Example:
%     isequal(GrB(speye(2), 'int8'), eye(2))
is_matrix = @(X) (isnumeric(X) || islogical(X)) && ndims(X) == 2;
tf = is_matrix(A) && is_matrix(B) && all(size(A) == size(B)) && nnz(GrB_mex('zip', '~=', A, B)) == 0;
if tf && nargin > 2, tf = isequal(A, varargin{:}); end
end
