function A = floating(A)
% A, as a double GrB matrix unless it has a floating-point type.
if ~isfloat(A), A = GrB(A, 'double'); end
end
