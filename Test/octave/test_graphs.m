function test_graphs()
n = 40;
D = spones(sprand(n, n, 0.06));
U = spones(D + D' + sprand(n, n, 0.1));
U = triu(U, 1) + triu(U, 1)';

[level, parent] = GrB.bfs(D, 3);
wanted = zeros(1, n);
frontier = (1:n) == 3;
while any(frontier)
  wanted(frontier) = max(wanted) + 1;
  frontier = frontier * D > 0 & ~wanted;
end
verify(max(wanted) > 2);
same(level, wanted);
same(GrB.bfs(GrB(D), 3, 'directed'), wanted);
parent = full(double(parent));
child = find(wanted > 1);
verify(parent(3) == 3 && nnz(parent) == nnz(wanted) && all(D(sub2ind([n n], parent(child), child))));
same(wanted(parent(child)), wanted(child) - 1);

same(GrB.tricount(U, 'check'), trace(U ^ 3) / 6);
same(GrB.tricount(sparse(3, 3)), 0);
same(GrB.laplacian(U, 'int32', 'check'), diag(sum(U)) - U);
E = GrB.incidence(U, 'undirected');
same(E * E', diag(sum(U)) - U);
same(GrB.incidence(sparse([1 2], [2 2], 1)), [-1; 1]);
for k = 3:4
  T = U;
  do
    edges = nnz(T);
    T = (spones(T) ^ 2) .* spones(T);
    T = T .* (T >= k - 2);
  until nnz(T) == edges
  same(GrB.ktruss(U, k), T);
end
chosen = full(double(GrB.mis(U, 'check')));
verify(chosen' * U * chosen == 0 && all(chosen | U * chosen));

W = D .* rand(n);
for weighted = [false true]
  P = full(merge(weighted, W, D));
  P(~any(P, 2), :) = 1;
  wanted = (eye(n) - 0.8 * (P ./ sum(P, 2))') \ ones(n, 1) * 0.2 / n;
  same(GrB.pagerank(W, struct('weighted', weighted, 'damp', 0.8, 'tol', 1e-13, 'maxit', 300)), wanted);
end
verify(strcmp(GrB.type(GrB.pagerank(D, struct('type', 'single'))), 'single'));

[Y, weights, bias] = deal(20 * sprand(5, n, 0.3), {sprandn(n, n, 0.2), 3 * W}, {-0.1 * speye(n), 0.2 * speye(n)});
wanted = Y;
for k = 1:2
  wanted = min(max(wanted * weights{k} + (spones(wanted) * spones(weights{k}) > 0) * bias{k}, 0), 32);
end
same(GrB.dnn(weights, bias, Y), wanted);
refuses(@() GrB.tricount(D, 'check'), 'symmetric');
refuses(@() GrB.bfs(D, n + 1), 'out of bounds');
refuses(@() GrB.bfs(ones(2, 3), 1), 'square');
end
