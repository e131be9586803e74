function list = specimens()
% Sparse, full, complex, with no entries, with no elements, and vectors.
list = {sprandn(5, 4, 0.5), 2 * randn(4), sprandn(4, 4, 0.5) + 1i * sprandn(4, 4, 0.5), sparse(3, 3), zeros(0, 3), [], ...
        sparse([0 0.5 0 0.25]), sparse([3; 0; -1])};
end
