function A = random_matrix(n, count)
% N-by-N, with about COUNT entries at uniformly random places.
A = sparse(randi(n, count, 1), randi(n, count, 1), rand(count, 1), n, n);
end
