function C = ordered(op, A, B)
% Compares A and B. The host does so if either is complex, since hosts differ in how they order such values.
C = GrB_mex('zip ordered', op, A, B);
if ~isobject(C), C = weft.on_host(op, A, B); end
end
