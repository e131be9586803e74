function C = cast(A, type, model)
% C = cast(G, type) is type(G), a built-in matrix. C = cast(A, 'like', G) is a GrB matrix of the type of G.
%
%   Example:
%     C = cast([1 2], 'like', GrB(int8(1)))
if nargin == 2
  C = feval(GrB_mex('type', type), A);
elseif ~isequal(type, 'like')
  weft.fail('usage: cast(G, type) or cast(A, ''like'', G)');
elseif weft.is_ours(model)
  type = GrB_mex('type', model);
  if ~isreal(A), type = GrB_mex('optype', type, 'single complex'); end
  C = GrB(A, type);
else
  C = feval(class(model), A);
  if issparse(model), C = sparse(C); else, C = full(C); end
end
end
