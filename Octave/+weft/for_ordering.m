function A = for_ordering(A)
% The host's orderings take only a sparse double matrix.
if weft.is_ours(A), A = GrB_mex('convert', weft.floating(A), 'sparse'); end
end
