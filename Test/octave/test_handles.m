function test_handles()
% GhB: sharing, operations in place, pending edits, and mixing with GrB.
before = GrB_mex('objects');
sharing();
in_place();
edits();
every_method_gives_a_new_handle();
properties_of_storage();
same(GrB_mex('objects'), before);
end

function sharing()
H = GhB(magic(3));
[alias, copy, value, turned] = deal(H, GhB(H), GrB(H), H');
alias(1, 1) = 0;
same(H, [0 1 6; 3 5 7; 4 9 2]);
same(copy, magic(3));
same(value, magic(3));
same(turned, magic(3)');
turned(1, 2) = -1;
same(H(2, 1), 3);
verify(isa(H, 'GhB') && isa(H, 'GrB') && isa(H, 'handle') && ~isa(value, 'GhB') && ~isa(value, 'handle'));

made = GhB(value);
made(:, 1) = [];
made(1, 1) = 1i;
same(value, magic(3));
same(made, [1i 6; 5 7; 9 2]);
for C = {value + H, H * value, [value, H], 2 * H, max(value, H), value < H}
  verify(strcmp(class(C{1}), 'GhB'));
end
undefined(2, 2) = GhB(3);
same(undefined, [0 0; 0 3]);
same(subsasgn(value, substruct('()', {1, 1}), GhB(9))(1), 9);
value(H > 8) = H(1, 1);
verify(strcmp(class(value), 'GrB') && isequal(value, [8 1 6; 3 5 7; 4 0 2]));
verify(strcmp(class(GrB.mxm(H, '+.*', H)), 'GrB') && strcmp(class(GhB.mxm(value, '+.*', value)), 'GhB'));
end

function in_place()
[A, B, C, M] = deal(sprand(5, 5, 0.5), sprand(5, 5, 0.5), sprand(5, 5, 0.5), sprand(5, 5, 0.5) > 0);
calls = {'apply', {'sqrt', A}; 'apply2', {'/', A, 2}; 'assign', {A}; 'eadd', {'max', A, B}; 'emult', {'*', A, B}
         'eunion', {'-', A, 0, B, 1}; 'extract', {A, {5, -1, 1}, {}}; 'kronecker', {'*', A(:, 1), B(1, :)}
         'mxm', {'+.*', A, B}; 'select', {'>', A, 0.5}; 'subassign', {B}; 'trans', {A}};
for call = calls'
  [name, own] = call{:};
  for leading = {{}, {'+'}, {M}, {M, '+', struct('mask', 'complement', 'out', 'replace')}}
    H = GhB(C);
    value = GrB(H);
    wanted = eval(['GrB.' name '(C, leading{1}{:}, own{:})']);
    returned = eval(['GhB.' name '(H, leading{1}{:}, own{:})']);
    same(H, C, name);
    eval(['GhB.' name '(H, leading{1}{:}, own{:});']);
    verify(isequal(H, wanted, returned) && isa(returned, 'GhB') && isequal(value, C), name);
  end
end
[total, sums, H] = deal(GhB(10), GhB(5, 1), GhB(A));
GhB.reduce(total, '+', '+', A);
GhB.vreduce(sums, '+', A);
same(total, 10 + sum(A(:)));
same(sums, sum(A, 2));
GhB.mxm(H, H, '+', '+.*', H, H');
same(H, A + (A * A') .* (A ~= 0));
GhB.subassign(H, H, {6, 10}, {});
same(H(6:10, :), H(1:5, :));

% A call that fails changes nothing.
H = GhB(A);
refuses(@() after(H, 'GhB.mxm(A, ''+.*'', ones(5, 2), ones(3, 5), struct(''format'', ''by row''))'), '3-by-5');
refuses(@() after(H, 'GhB.assign(A, ones(3), {7, 8}, {1, 2})'), '3-by-3');
refuses(@() after(H, 'A(9, 1:2) = [1 2 3]'), '1x3');
refuses(@() after(H, 'A(99) = 1i'), 'cannot resize');
verify(isequal(H, A) && isreal(H) && GrB.isbycol(H));
refuses(@() after(GrB(A), 'GhB.trans(A, A)'), 'must be a GhB');
verify(~isempty(strfind(evalc('GhB.trans(H)'), '5x5')));
end

% Random edits and reads, of a GhB and of a GrB whose older values are sometimes kept.
function edits()
A = sprand(30, 20, 0.1);
[H, G] = deal(GhB(A), GrB(A));
kept = {};
for step = 1:400
  [i, j, x] = deal(randi(rows(A) + 1), randi(columns(A)), randi(4) - 1);
  statement = {'X(i, j) = x', 'X(i, j) = sparse(x)', 'X(min(i * j, end)) = x', 'X(i, :) = sparse(1, j, x, 1, columns(X))', ...
               'X([1 i], j) = [x 5]', 'X(X == x + 1) = 7', 'X([j i]) = [9 x]'}{randi(7)};
  for name = 'AHG'
    eval([strrep(statement, 'X', name) ';']);
  end
  if rand() < 0.1, kept(end + 1, :) = {G, GrB(H), A}; end
  if rand() < 0.3, same([H(min(i, end), j), G(min(i, end), j), nnz(H), nnz(G)], [A(min(i, end), j) * [1 1], nnz(A) * [1 1]]); end
end
verify(isequal(H, G, A) && all(cellfun(@isequal, kept(:, 1), kept(:, 2), kept(:, 3))));

% Neither class merges its edits into the matrix until something needs all of it.
for class_name = {'GhB', 'GrB'}
  X = feval(class_name{1}, speye(2000));
  trace = evalc('GrB.burble(true); for k = 1:50, X(k, k + 1) = k; y = X(k, k + 1) + size(X, 1) + nnz(X); end; GrB.burble(false);');
  verify(isempty(strfind(trace, 'edits=merge')), trace);
  trace = evalc('GrB.burble(true); GrB.wait(X); GrB.burble(false);');
  verify(numel(strfind(trace, 'edits=merge')) == 1 && nnz(X) == 2050, trace);
end
end

function every_method_gives_a_new_handle()
[of_one, of_two] = crossed_cases();
for row = [of_one(:, 1); of_two(:, 1)]'
  text = func2str(row{1});
  count = 1 + any(cellfun(@(f) isequal(f, row{1}), of_two(:, 1)));
  for type = {'double', 'int8'}
    A = GrB.prune(cast([0 1 2; 1 0 3; 2 3 0], type{1}));
    check_twin(text, row{1}, row{1}, A, count);
    if strncmp(text, '@(', 2) && ~isempty(strfind(text, 'GrB'))
      check_twin(text, row{1}, str2func(regexprep(text, 'GrB(\.|_static| \()', 'GhB$1')), A, count);
    end
  end
end
end

% F on a GrB and TWIN on a GhB must agree, and changing the twin's result must leave its operand alone.
function check_twin(text, f, twin, A, count)
H = GhB(A);
try
  wanted = f({A, A}{1:count});
catch
  return
end
try
  got = twin({H, H}{1:count});
catch failure
  verify(~isequal(f, twin) && ~isempty(strfind(failure.message, 'undefined')), '%s: %s', text, failure.message);
  return
end
if ~iscell(wanted), [got, wanted] = deal({got}, {wanted}); end
if ~isempty(strfind(text, 'after')), H = GhB(A); end
for k = 1:numel(wanted)
  verify(isequaln(as_plain(got{k}), as_plain(wanted{k})), '%s: the values differ', text);
  if ~isobject(wanted{k}), continue, end
  through_GrB = isequal(f, twin) && ~isempty(regexp(text, '^@\([^)]*\) (outputs \(2, @)?GrB', 'once'));
  if through_GrB || ~isequal(f, twin) || isempty(strfind(text, 'GrB'))
    verify(strcmp(class(got{k}), merge(through_GrB, 'GrB', 'GhB')), '%s gives a %s', text, class(got{k}));
  end
  got{k}(1, 1) = 1;
  verify(isequal(H, A), '%s shares its operand', text);
end
end

function A = as_plain(A)
if isobject(A), A = full(double(A)); end
end

function properties_of_storage()
H = GhB(speye(99));
value = GrB(H);
GhB.set(H, 'format', 'bitmap by row');
verify(strcmp(GhB.get(H, 'format'), 'bitmap by row') && strcmp(GhB.get(value, 'format'), 'sparse by col'));
set(H, 'format', 'sparse');
set(H, 'iso', true);
verify(get(H, 'iso') && strcmp(get(H, 'format'), 'sparse by row') && isequal(H, eye(99)));
same(get(H, 'offset'), 32);
set(H, 'row', 64);
same(get(H, 'row'), 64);
refuses(@() get(H, 'colour'), 'colour');
refuses(@() set(H, 'format', 'sideways'), 'sideways');
refuses(@() set(H, 'row', 16), '32 or 64');
refuses(@() GhB.set(value, 'iso', true), 'must be a GhB');
end
