function A = dense(A)
% A full built-in matrix. Anything but a GrB or sparse matrix is left alone.
if weft.is_ours(A) || issparse(A), A = GrB_mex('convert', A, 'full'); end
end
