function C = ordered(op, A, B)
% Compares A and B, or picks from them. The host does so if either is complex, since hosts differ in that order.
C = GrB_mex('zip ordered', op, A, B);
if isobject(C), return, end
% Its sparse matrices do not broadcast, and complex values go with no integer.
[A, B] = deal(weft.floating(A), weft.floating(B));
if ~isscalar(A) && ~isscalar(B) && ~isequal(size(A), size(B)), [A, B] = deal(weft.dense(A), weft.dense(B)); end
C = weft.on_host(op, A, B);
end
