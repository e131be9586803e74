function C = on_host(name, A, B)
% Lets the host's function compute a result, and makes a GrB matrix of it.
[A, B] = deal(weft.host(A), weft.host(B));
% Its sparse matrices go with no other type.
if isa(A, 'single') || isa(B, 'single') || isinteger(A) || isinteger(B), [A, B] = deal(full(A), full(B)); end
C = GrB(feval(name, A, B));
end
