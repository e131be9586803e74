function test_static()
[A, B, C, M] = deal(sprand(5, 5, 0.5), sprand(5, 5, 0.5), sprand(5, 5, 0.5), sprand(5, 5, 0.5) > 0);
both = A & B;

% Each operation in each argument form: the name, its own arguments, and its result.
cases = {'mxm', {'+.*', A, B}, A * B; 'mxm', {A, '+.*.double complex', B * 1i}, A * B * 1i
         'eadd', {A, '-', B}, A + B - 2 * B .* both; 'emult', {'max', A, B}, max(A, B) .* both
         'eunion', {'-', A, 0, B, 2}, (A - B - 2 * ~B) .* (A | B); 'kronecker', {'*', A(:, 1), B(1, :)}, A(:, 1) * B(1, :)
         'apply', {'sqrt', A}, sqrt(A); 'apply2', {'/', A, 2}, A / 2; 'apply2', {2, '-', A}, (2 - A) .* (A > 0)
         'select', {A, '>', 0.5}, A .* (A > 0.5); 'select', {'tril', A, -1}, tril(A, -1); 'select', {'nonzero', A}, A
         'trans', {A}, A'; 'extract', {A, {5, -1, 1}, {[2 2 1 3 4]}}, A(5:-1:1, [2 2 1 3 4])};
for k = 1:rows(cases)
  [name, own, T] = cases{k, :};
  f = @(varargin) feval(['GrB.' name], varargin{:});
  D = GrB(C, GrB.type(T));
  same(f(own{:}), T, name);
  same(f(D, '+', own{:}), C + T, name);
  same(f(D, M, own{:}), C .* ~M + T .* M, name);
  same(f(D, M, '+', own{:}, struct('mask', 'complement', 'out', 'replace')), (C + T) .* ~M, name);
  same(D, C, name);
end
same(GrB.mxm(A, '+.*', B, struct('in0', 'transpose', 'in1', 'transpose', 'axb', 'dot')), A' * B');
same(GrB.mxm([1 5; 2 9], 'min.+', [3 1; 0 2]), [4 2; 5 3]);
same(GrB.mxm(A, '|.&', B), A * B > 0);
same(GrB.mxm(sparse(2, 0), '+.*', sparse(0, 3)), zeros(2, 3));
same(GrB.mxm([0 1; 1 1], 'max.secondi1', sparse([1; 0])), [1; 1]);
verify(issparse(GrB.trans(A, struct('kind', 'sparse'))) && ~isobject(GrB.trans(A, struct('kind', 'full'))));
verify(GrB.isbyrow(GrB.trans(A, struct('format', 'by row'))) && GrB.isbyrow(GrB(A, 'by row') * B));
same(GrB.reduce('+', A), sum(A(:)));
same(GrB.reduce(3, '*', 'max', A), 3 * max(A(:)));
same(GrB.vreduce('+', A), sum(A, 2));
same(GrB.vreduce(C(:, 1), M(:, 1), '+', '+', A, struct('in0', 'transpose')), C(:, 1) + sum(A)' .* M(:, 1));
same(GrB.select(A, 'rowne', 2), full(A) .* [1; 0; 1; 1; 1]);
same(GrB.select(A, 'colle', 2), full(A) .* [1 1 0 0 0]);
same(GrB.select(int8([0 1 2]), '>', 1.5), [0 0 2]);
same(GrB.apply('i1', ones(2)), [1 1; 2 2]);
same(GrB.assign(C, M, A), C .* ~M + A .* M);
same(GrB.assign(zeros(2), [1 0; 1 1], '+', 7, {1}, {}), [7 0; 0 0]);
same(GrB.subassign(zeros(2), [0 1], [5 6], {2}, {}), [0 0; 0 6]);
same(GrB.subassign([0 0 0], [5 6], {2, 3}), [0 5 6]);
same(GrB.extract(A, {int64(0)}, {0, 1}, struct('base', 'zero-based')), A(1, 1:2));

[I, J, X] = find(A);
same(GrB.build([I; I], [J; J], [X; X * 1i], 5, 5), A * (1 + 1i));
same(GrB.build([1 1 2], 2, [3 4 5], 2, 2, 'ignore', 'int8'), [0 4; 0 5]);
same(GrB.build([1 1], [1 1], 2), 4);
same(GrB.build([], [], [], 2, 3), zeros(2, 3));
same(GrB.build(int64(0), int64(1), true, struct('base', 'zero-based')), [false true]);
verify(isequal(outputs(3, @(A) GrB.extracttuples(A), A), {I, J, X}));
[~, columns_from_zero] = GrB.extracttuples(A, struct('base', 'zero-based'));
verify(isequal(columns_from_zero, J - 1) && isa(columns_from_zero, 'int64'));

same(GrB.eye(2, 3), eye(2, 3));
same(GrB.speye(0), eye(0));
same(GrB.ones([2 3], 'like', single(1)), ones(2, 3));
same(GrB.zeros(2), zeros(2));
same(GrB.true(1, 2), true(1, 2));
same(GrB.false(2, 1), false(2, 1));
same(GrB.empty(0, 3), zeros(0, 3));
same(GrB.expand(3, A), 3 * (A > 0));
same(GrB.cell2mat({A, B; C, GrB(M)}), [A, B; C, M]);
R = GrB.random(40, 50, 0.1, 'range', int8([2 4]));
verify(isequal(GrB.entries(R, 'list'), int8([2; 3; 4])) && abs(nnz(R) - 195) < 15 && isequal(size(R), [40 50]));
verify(GrB.isfull(GrB.random(3, 3, Inf, 'normal')) && issymmetric(GrB.random(9, 0.5, 'symmetric')));
R = GrB.random(9, 0.5, 'hermitian', 'range', [0, 1 + 1i]);
verify(ishermitian(R) && ~issymmetric(R));

E = sparse([-1 0 -3; 0 0 0; -2 0 -3]);
verify(isequal(outputs(2, @(A) GrB.argmax(A, 1), E), {[-1; 0; -3], [1; 0; 1]}));
verify(isequal(outputs(2, @(A) GrB.argmin(A, 2), E), {[-3; 0; -3], [3; 0; 3]}));
verify(isequal(outputs(2, @(A) GrB.argmin(A), E), {-3, [1; 3]}));
verify(isequal(outputs(2, @(A) GrB.argsort(A, 2, 'descend'), E), {[-1 -3 0; 0 0 0; -2 -3 0], [1 3 0; 0 0 0; 1 3 0]}));
same(GrB.argsort(magic(4)), sort(magic(4)));
verify(isequal(outputs(3, @(A) GrB.compact(A, -3), E), {[-1; -2], [1; 3], 1}));
same(GrB.compact(sparse(1, 3, 5, 4, 4), [], 'symmetric'), [0 5; 0 0]);
same([GrB.entries([1 0]), GrB.nonz([1 0]), GrB.nonz(E, -3), GrB.entries(E, 'row')], [2 1 2 2]);
same(GrB.entries(A, 'col', 'degree'), sum(A > 0)');
same(GrB.nonz(E, 'col', 'list'), [1; 3]);
same(GrB.normdiff(A, B, 1), norm(A - B, 1));
same(GrB.offdiag(A), A - diag(diag(A)));
verify(strcmp(GrB.optype('uint16', int8(1)), 'int16') && strcmp(GrB.optype('single complex', 1), 'double complex'));
verify(GrB.issigned('int8') && ~GrB.issigned(uint8(1)) && GrB.isbycol(A) && ~GrB.isfull(A));
verify(isequal(outputs(2, @(A) GrB.format(A), GrB(A, 'bitmap by row')), {'by row', 'bitmap'}));
for pair = {'binopinfo(''<'', ''int8'')', 'LT_INT8'; 'unopinfo(''sqrt'')', 'SQRT_FP64'; 'monoidinfo(''max'')', 'MAX'
            'semiringinfo(''min.+.single'')', 'PLUS_FP32'; 'selectopinfo(''tril'')', 'TRIL'; 'binopinfo', 'bitshift'
            'descriptorinfo(struct(''kind'', ''full''))', 'full'}'
  verify(~isempty(strfind(evalc(['GrB.' pair{1}]), pair{2})), pair{1});
end
end
