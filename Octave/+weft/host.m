function A = host(A)
% A built-in matrix, sparse if it can be and has gaps. Anything but a GrB matrix is left alone.
if weft.is_ours(A), A = GrB_mex('convert', A, 'builtin'); end
end
