function A = for_solver(A)
% The host's dense solvers take only a full floating-point matrix.
if weft.is_ours(A), A = weft.floating(A); end
A = weft.dense(A);
end
