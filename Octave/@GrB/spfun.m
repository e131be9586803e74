function C = spfun(f, G)
% C = spfun(f, G) applies the function f, a handle or a name, to the entries of G.
%
%   Example:
%     C = spfun(@exp, GrB(sparse([1 0; 0 2])))
C = GrB_mex('revalue', G, feval(f, GrB_mex('values', G)));
end
