function test_objects()
% Value semantics, lifetime, settings, operators in C, and wrong calls.
before = GrB_mex('objects');
A = GrB(magic(3));
B = A;
B(1, 1) = 0;
same(A, magic(3));
holder = {struct('inner', B)};
clear A B
same(GrB_mex('objects'), before + 1);
same(holder{1}.inner(1, 1:2), [0 1]);
refuses(@() holder{1}.inner * [1 2], '3-by-3');
clear holder
for k = 1:100
  A = GrB.random(5, 5, 0.5) * 2;
end
clear A
same(GrB_mex('objects'), before);

threads = GrB.threads;
same([GrB.threads(3), GrB.chunk(100)], [3 100]);
GrB.format('by row');
verify(GrB.isbyrow(GrB(3, 3)) && GrB.isbyrow(GrB(speye(3))));
GrB.clear;
verify(GrB.threads == threads && GrB.chunk == 65536 && GrB.isbycol(GrB(3, 3)) && strcmp(GrB.ver.Version, GrB.version));

GrB.define('either', 'x + y - x * y', 0);
GrB.define('halve', 'z = x; while (z > 1) z /= 2;');
GrB.define('near', 'llabs(i - j) <= y && x > 2');
GrB.define('below', 'void below(bool* z, const float* x, const float* y) { *z = *x < *y; }');
P = rand(3);
same(GrB.mxm(P, 'either.*', P), squeeze(1 - prod(1 - P .* reshape(P, 1, 3, 3), 2)));
same(GrB.apply('halve', [3 8]), [0.75 1]);
same(GrB.select('near', magic(3), 1), magic(3) .* [1 0 0; 1 1 1; 0 1 0]);
same(GrB.emult([1 5], 'below', [2 2]), [true false]);
GrB.define('halve', 'x / 2');
same(GrB.apply('halve', [3 8]), [1.5 4]);
text = in_new_process('GrB.define(''f'', ''x - 2 * y''); GrB.burble(1); C = GrB.emult([1 2], ''f'', [3 5])');
verify(~isempty(regexp(text, 'origin=(compiled|disk).*\(1,2\) +-8', 'once')), 'a new process gave %s', text);
GrB.define('broken', 'x +* nonsense');
refuses(@() GrB.apply('broken', 1), 'nonsense');
refuses(@() GrB.reduce('below', 1), 'identity');
refuses(@() GrB.apply('below', 1), 'parameters');
refuses(@() GrB.define('min', 'x'), 'built-in');
verify(strcmp(GrB.jit('pause'), 'pause'));
refuses(@() GrB.apply('halve', int8(1)), 'GrB.jit');
trace = evalc('GrB.burble(true); GrB(P) * P; GrB.burble(false);');
verify(~isempty(strfind(trace, 'origin=generic')) && strcmp(GrB.jit('flush'), 'on'), trace);
kept = GrB(speye(2));
GrB.finalize;
same(kept, eye(2));
refuses(@() GrB.apply('halve', 1), 'unknown');

G = GrB(magic(3));
wrong = {@() GrB({}), 'cell'; @() GrB(ones(2, 2, 2)), 'two dimensions'; @() GrB(1, 'quad'), 'quad'; @() GrB(-1, 2), 'dimension'
         @() GrB(2^61, 1), '2^60'; @() GrB(NaN, 1), 'nan'; @() G + [1 2], '3x3 and 1x2'; @() G + 'abc', 'char'
         @() G(4, 1), 'index 4'; @() G.field, '()'; @() G({1, 2, 3, 4}, 1), 'first'; @() G(1i, 1), 'complex'
         @() GrB.mxm(G, G), 'usage'; @() GrB.mxm(G, '+', G), 'add.multiply'; @() GrB.mxm(G, '-.*', G), 'monoid'
         @() GrB.mxm(G, '+.*.quad', G), 'quad'; @() GrB.eadd(G, 'nope', G), 'nope'; @() GrB.apply('sqrt', int8(1)), 'int8'
         @() GrB.trans(G, struct('maks', 'complement')), 'maks'; @() GrB.trans(G, struct('in0', 5)), 'string'
         @() GrB.select('>', G), 'scalar'; @() GrB.build([1 1], [1 1], [1 2], 1, 1, ''), 'dup'
         @() GrB.build([1 2], [1 2 3], 1), 'length'; @() GrB.build(3, 1, 1, 2, 2), 'bounds'; @() GrB.assign(G), 'usage'
         @() GrB.deserialize(uint8(1:200)), 'blob'; @() GrB.deserialize(1), 'uint8'; @() GrB.threads(0), 'threads'
         @() GrB.cell2mat({G, [1 2]}), '1x2'; @() reshape(G, 2, 2), '2'; @() GrB.jit('maybe'), 'flush'; @() GrB.timing, 'burble'
         @() kron(GrB(2^60, 1), GrB(2^60, 1)), '2^60'; @() GrB.empty(1, 1), 'empty'; @() GrB.format('sideways'), 'sideways'
         @() spfun(@(x) 1, G), 'each of 9'; @() GrB.extracttuples(GrB.ones(2^30)), 'memory'; @() GrB(struct()), 'struct'};
for k = 1:rows(wrong)
  refuses(wrong{k, :});
end
same(G, magic(3));
end
