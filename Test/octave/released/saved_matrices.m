function matrices = saved_matrices()
% What the files in this folder hold.
matrices = {GrB(sparse([1 0 2i; 0 -3 0])), GrB.build(2^60, 3, int8(-5)), GrB(0, 0), GrB(speye(2), 'logical', 'by row'), ...
            GrB(single(magic(3)))};
end
