function test_indexing()
reads = {@(A) A(:), @(A) A(:, :), @(A) A(2, 3), @(A) A(end, :), @(A) A(:, end:-2:1), @(A) A([1 1 2], [2 1]), @(A) A(3), ...
  @(A) A(end), @(A) A([3 1 1]), @(A) A([1; 2]), @(A) A([1 2; 3 1]), @(A) A([]), @(A) A([], :), @(A) A(2:1, 1), ...
  @(A) A(real(A) > 0), @(A) A(real(A) <= 0), @(A) A([true false true]), @(A) A([true; true], :), @(A) A(1, 1, 1), ...
  @(A) A(:, any(A, 1)), @(A) A(int8(2), single(1)), @(A) A(99), @(A) A(0), @(A) A(1.5), @(A) A(1, 99), @(A) A(:, 1)(2)};
writes = {'A(2, 3) = 7', 'A(:, 1) = 5', 'A(1, :) = 1:columns(A)', 'A(:, 1) = 1:rows(A)', 'A([2 1], [1 3]) = [1 0; 3 4]', ...
  'A(1:2, 1:2) = sparse([0 1; 0 0])', 'A(7, 8) = 2', 'A(end + 1, :) = 9', 'A(2) = 1i', 'A([3 1]) = [8 9]', 'A(:) = 3', ...
  'A(:) = 1:numel(A)', 'A(30) = 1', 'A([1 1 2]) = [4 5 6]', 'A([1 1], [2 2]) = [1 2; 3 4]', 'A(real(A) > 0) = 9', ...
  'M = real(A) <= 0; B = flip(A); A(M) = B(M)', 'M = real(A) > 0; A(M) = 1:nnz(M)', 'A(:, 1) = []', 'A([1 2], :) = []', ...
  'A(1:2, 1:2) = [1 2 3]', 'A(A ~= 0) = 1:99', 'A(0, 1) = 1', 'A([]) = 5', 'A([], :) = 5', 'A(:, 2:1) = []'};
for A = specimens()
  for f = reads
    agree(f{1}, A{1});
  end
  for statement = writes
    agree(str2func(sprintf('@(A) after(A, ''%s'')', statement{1})), A{1});
  end
end
agree(@(A) after(A, 'A([1 3]) = []'), sparse([1 0 2 3]));
agree(@(A) after(A, 'A(2) = []'), sparse([1; 0; 2]));
agree(@(A) after(A, 'A(:, 1) = [1; 2]'), []);
refuses(@() after(GrB(magic(3)), 'A(1, 1) = []'), 'whole rows');

% Logical indexing goes by column, whatever the storage.
[A, C, M] = deal(sprand(30, 20, 0.3), sprand(30, 20, 0.3), sprand(30, 20, 0.4) > 0);
for format = {'by row', 'bitmap by row', 'hypersparse by col', 'bitmap by col'}
  [GA, GC, GM] = deal(GrB(A, format{1}), GrB(C, format{1}), GrB(M, format{1}));
  GC(GM) = GA(GM);
  same(GC, C .* ~M + A .* M);
  same(GA(M), A(M));
  same(GA(:), A(:));
  same(find(GA), find(A));
  same(spfun(@sqrt, GA), sqrt(A));
  same(GA', A');
end
x = 10:10:50;
same(x(GrB([2 4])), [20 40]);
same(x(GrB(x) > 30), [40 50]);
same(GrB(magic(4))({2, 4}, {4, -2, 1}), magic(4)(2:4, 4:-2:1));

n = 2^60;
H = GrB(n, n, 'int8');
H(end, 2) = 5;
H(3, end) = -7;
verify(isequal(size(H), int64([n n])) && isa(size(H), 'int64'));
[I, J, X] = find(H');
verify(isequal([I J], int64([n 3; 2 n])) && isequal(X, int8([-7; 5])));
same(H(end, 2), 5);
same(H(int64(n) - 1, 2), 0);
same(nnz(H(3:2^50, :)), 1);
same(nnz(H({2, n}, {2, n})), 2);
same(H(H < 0), -7);
same(sum(H + H, 'all'), -4);
same(nnz(H * H'), 2);
same(max(H, [], 'all'), 5);
refuses(@() H(:), '2^60');
refuses(@() double(H), 'too large');
refuses(@() int8(H), 'too large');
refuses(@() H + 1, 'memory');
end
