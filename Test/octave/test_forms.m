function test_forms()
% Argument forms and edge cases that scripts for SuiteSparse's class rely on, and that Octave has no equivalent of.
nan_as_a_bound();
nothing_to_reduce();
complex_types();
growing();
operator_names();
building();
checks_and_refusals();
G = GrB([1 2 3; 4 5 6]);
same(reshape(G, 3, 2, 'by row'), [1 2; 3 4; 5 6]);
same(reshape(GrB(G, 'by row'), [3 2], 'by column'), [1 5; 4 3; 2 6]);
same(max(GrB([-3 1] * 1i) * -1i), 1);
verify(islogical(bitshift(GrB(true), 1)) && islogical(bitset(GrB(false), 3)));
same(nnz(GrB(kron(sparse([1e-300 1]), sparse(1e-300)))), 1);
verify(isequal({GrB.type('hello'), GrB.type({1}), GrB.type([GrB(3, 0, 'int8'); []])}, {'char', 'cell', 'int8'}));
for S = {sprand(3, 9000, 0.01), sprand(9000, 1, 0.01), sparse(1, 4000, 1, 2, 9000)}
  verify(isequal(outputs(3, @find, GrB(S{1}), 2), outputs(3, @find, full(S{1}), 2)));
  verify(isequal(find(GrB(S{1}, 'by row'), 3, 'last'), find(full(S{1}), 3, 'last')));
end
same(diag(GrB([1 2]), 2, 3), [1 0 0; 0 2 0]);
same(outputs(2, @(A) GrB.argmax(A), [1 9; 9 1]){2}, [1; 2]);
same(outputs(2, @(A) GrB.argmin(A), [9 1; 1 9]){2}, [1; 2]);
same(outputs(2, @(A) GrB.argmax(A), sparse([0 0; NaN NaN])){2}, [2; 1]);
verify(strcmp(GrB.type(cast([1 2], 'like', GrB(int8(1)))), 'int8') && isa(cast(G, 'like', single(1)), 'single'));
verify(strcmp(GrB.type(GrB.deserialize(GrB.serialize(G), 'secure', 'int16')), 'int16'));
verify(GrB.nvals(GrB([0 1])) == 2 && GrB.bytes(GrB(speye(1000))) > 4000 && GrB.bytes(GrB(1)) < 4000);
verify(~isempty(strfind(evalc('GrB.print(sparse(2, 3, 7.5), 3)'), '(2,3)   7.5')));
end

function nan_as_a_bound()
for type = {'double', 'single', 'double complex', 'single complex'}
  G = GrB([4 NaN 6], type{1});
  same(GrB.entries(GrB.select(G, '==', NaN), 'col', 'list'), 2);
  same(GrB.select(G, '~=', single(NaN)), [4 0 6]);
  same(GrB.select(GrB([1; 1; 1]), '+', '~=', G, NaN, struct('in0', 'transpose')), [5; 1; 7]);
  same(GrB.compact(G, NaN), [4 6]);
  same(GrB.nonz(G, NaN), 2);
end
same(GrB.nvals(GrB.select(int8([1 2]), '~=', NaN)), 2);
same(GrB.nvals(GrB.select([1 NaN], '<', NaN)), 0);
verify(isequaln(cellfun(@(A) full(double(A)), outputs(2, @(A) GrB.argsort(A, 'descend'), sparse([1; 0; NaN; Inf])), ...
                        'UniformOutput', false), {[NaN; Inf; 1; 0], [3; 4; 1; 0]}));
end

function nothing_to_reduce()
for monoid = {'*', 'max', 'min', '+', '&.logical'}
  same(GrB.nvals(GrB.reduce(monoid{1}, GrB(3, 3))), 0);
end
same(GrB.reduce(10, '+', '*', GrB(3, 3)), 10);
same(GrB.reduce(10, 'min', 'max', GrB(0, 3)), 10);
same(GrB.nvals(GrB.reduce(10, '*', GrB(3, 3))), 0);
end

function complex_types()
for range = {complex([-2 2]), complex(single([-2 2])), GrB([-2 2], 'double complex')}
  verify(strcmp(GrB.type(GrB.random(6, 6, 0.5, 'range', range{1})), GrB.type(range{1})));
  verify(strcmp(GrB.type(GrB.random(6, 0.5, 'hermitian', 'range', range{1})), GrB.type(range{1})));
  verify(strcmp(GrB.type(zeros(2, 'like', GrB(range{1}))), GrB.type(range{1})));
end
[F, E] = log2(GrB([3 + 4i, 8]));
same(pow2(F, E), [3 + 4i, 8]);
verify(isequal(eps(GrB(single([1 + 16i, 8]))), eps(single([16 8]))));
end

function growing()
same(GrB.assign(GrB(2, 2), 7, {5}, {3}), sparse(5, 3, 7));
same(GrB.subassign(GrB(2, 2), [7; 8], {3, 4}, {1}), [0 0; 0 0; 7 0; 8 0]);
same(GrB.subassign([1 2], '+', [5 6], {2, 3}), [1 7 6]);
same(GrB.assign([1 2], [0 0 0; 0 1 1], 9, {2}, {1, 3}), [1 2 0; 0 9 9]);
same(GrB.assign(1, 2, {int64(2)}, {0}, struct('base', 'zero-based')), [1; 0; 2]);

for format = {'bitmap', 'full', 'sparse'}
  A = GrB(speye(3), format{1});
  refuses(@() after(A, 'A(1e6, 1e12) = 1'), 'memory');
end
same(size(after(GrB(2^60, 2^60), 'A([], []) = []')), [2^60 2^60]);

% Expanding this one cannot succeed, and must not spoil it.
G = GrB.ones(2^30);
refuses(@() after(G, 'A(1, 1) = 2'), 'memory');
same(G(1, 1), 1);
end

function operator_names()
same(GrB.apply('uplus', [2 -3]) + GrB.apply('+', [2 -3]) + GrB.apply('uminus', [2 -3]), [2 -3]);
same(GrB.apply('positioni', ones(2)) + 10 * GrB.apply('positionj', ones(2)), [11 21; 12 22]);
same(GrB.mxm([0 1; 1 1], 'max.secondi', sparse([0; 1])), [2; 2]);
same(GrB.select([1 2 3], 'gtthunk', 1), [0 2 3]);
[j, i] = meshgrid(1:3, 1:2);
wanted = struct('tril', j <= i + 1, 'triu', j >= i + 1, 'diag', j == i + 1, 'offdiag', j ~= i + 1, 'diagindex', j - i - 1, ...
                'rowindex', i + 1, 'colindex', j + 1, 'rowle', i <= 1, 'rowgt', i > 1, 'colle', j <= 1, 'colgt', j > 1);
for name = fieldnames(wanted)'
  same(GrB.apply2(name{1}, ones(2, 3), 1), wanted.(name{1}), name{1});
  same(GrB.apply2(name{1}, GrB(ones(3, 2), 'by row'), 1, struct('in0', 'transpose')), wanted.(name{1}), name{1});
end
verify(strcmp(GrB.type(GrB.apply2('rowindex.int32', 1, 1)), 'int32'));
verify(~isempty(strfind(evalc('GrB.binopinfo(''rowindex'')'), 'ROWINDEX_INT64')));
verify(~isempty(strfind(evalc('GrB.binopinfo(''firsti0'', ''int32'')'), 'FIRSTI_INT32')));
GrB.define('power', 'x + 100');
same(GrB.apply('power', 1), 101);
GrB.finalize;

% Each name in a list works, and the lists have the usual ones.
uses = {GrB.unops, @(op) GrB.apply(op, 1), 'sqrt.single'; GrB.binops, @(op) GrB.emult(op, 1, 1), 'bitor.uint8'
        GrB.monoids, @(op) GrB.reduce(op, 1), 'xor.logical'; GrB.semirings(), @(op) GrB.mxm(op, 1, 1), '|.<.int8'
        GrB.selectops, @(op) evalc(sprintf('GrB.selectopinfo(''%s'')', op)), 'tril'};
for use = uses'
  [names, f, usual] = use{:};
  cellfun(f, names, 'UniformOutput', false);
  verify(ismember(usual, names) && numel(unique(names)) == numel(names), usual);
end
verify(~ismember('sqrt.int8', GrB.unops) && ~isempty(strfind(evalc('GrB.monoids'), 'max.single')));
end

function building()
X = GrB(sparse([1 3], [1 3], [5 6], 4, 4));
same(GrB.build([1 2], [2 1], X), [0 5; 6 0]);
same(GrB.build(GrB(sparse([0 1 0 2])), GrB(sparse([2; 0; 1])), X), [0 5; 6 0]);
same(GrB.build(1:3, 1, GrB(sparse([5 0 6]))), [5; 0; 6]);
verify(isa(GrB.extracttuples(X), 'double') && isa(GrB.extracttuples(GrB(0, 3), struct('base', 'one-based')), 'double'));
end

function checks_and_refusals()
refuses(@() GrB.mis(ones(4), 'check'), 'self-edges');
refuses(@() GrB.ktruss(ones(4), 3, 'check'), 'self-edges');
refuses(@() GrB.extract('max', 5), 'usage');
refuses(@() outputs(2, @bandwidth, GrB(ones(2)), 'upper'), 'one result');
refuses(@() eps(GrB(int32(7))), 'int32');
refuses(@() reshape(GrB(ones(2)), 1, 4, 'sideways'), 'by row');
refuses(@() GrB.apply2('tril', ones(2), 0.5), 'whole number');
end
