function test_crossed()
% Crosses the methods with operands of every kind, shape and format, against Octave's own results. What the manual lists
% as a difference is allowed for here, and nothing else. WEFT_TEST_SEED picks other values.
seed = str2double(getenv('WEFT_TEST_SEED'));
if ~isnan(seed), rand('state', seed); end
warning('off', 'Octave:singular-matrix', 'local');
kinds = {'zero', 'double', 'whole', 'negative', 'NaN', 'complex', 'single', 'single complex', 'logical', 'int8', ...
         'uint8', 'int32', 'uint64'};
[empties, vectors, matrices] = deal({[0 0], [0 3], [3 0], [1 0], [0 1]}, {[1 1], [1 3], [3 1]}, {[3 3], [3 3], [2 3]});
pick = @(list) list{randi(numel(list))};

[of_one, of_two] = crossed_cases();
for row = of_one'
  for kind = kinds
    for shape = {pick(empties), pick(vectors), pick(matrices)}
      cross(row{:}, {operand(kind{1}, shape{1})});
    end
  end
end
for row = of_two'
  for kind = [repelem(kinds, numel(kinds)); repmat(kinds, 1, numel(kinds))]
    shapes = [pick({empties, vectors, matrices, matrices}), vectors];
    shape = pick(shapes);
    cross(row{:}, {operand(kind{1}, shape), operand(kind{2}, pick({shape, shape, pick(shapes)}))});
  end
end
every_method_is_crossed([of_one; of_two](:, 1));
end

function cross(f, reference, operands)
text = func2str(f);
if is_a_quirk_of_octave(text, operands), return, end
[got, refusal] = attempt(f, as_objects(text, operands));
[wanted, objection] = attempt(reference, operands);
complaint = judge(text, operands, got, refusal, wanted, objection);

% Integer and logical operands may also count as the numbers that they hold, if the result's type can hold the answer.
if ~isempty(complaint) && ~all(cellfun(@isfloat, operands))
  numbers = operands;
  for k = find(~cellfun(@isfloat, operands))
    numbers{k} = double(operands{k});
  end
  [wanted, objection] = attempt(reference, numbers);
  if isempty(judge(text, operands, got, refusal, where_it_fits(wanted, got), objection)), complaint = ''; end
end
if isempty(complaint)
  verify(true);
else
  described = cellfun(@(A) sprintf('%dx%d %s', size(A), mat2str(A, 4, 'class')), operands, 'UniformOutput', false);
  verify(false, '%s on %s: %s', text, strjoin(described, ' and '), complaint);
end
end

function objects = as_objects(text, operands)
formats = {'by col', 'by col', 'by row', 'hypersparse by col', 'bitmap by row', 'sparse by row'};
% A missing entry times Inf or NaN stays missing, so there the zeros must be entries.
keeps_zeros = ~all(cellfun(@(A) all(isfinite(A(:))), operands)) && ~isempty(regexp(text, "times|kron|pow2|[^'] \\* |A' \\*|\\+\\.\\*|\\^ 3", 'once'));
objects = operands;
for k = 1:numel(operands)
  if ~keeps_zeros, objects{k} = GrB.prune(operands{k}); end
  objects{k} = GrB(objects{k}, formats{ceil(rand() * end)});
end
% One of two may stay built in.
k = ceil(rand() * 6);
if numel(operands) == 2 && k <= 2 && ~keeps_zeros && ~isempty(operands{k}) && (isa(operands{k}, 'double') || islogical(operands{k}))
  objects{k} = sparse(operands{k});
end
end

function [result, message] = attempt(f, operands)
[result, message] = deal([], '');
try
  result = f(operands{:});
catch failure
  message = ['error: ' failure.message];
end
end

% What is wrong, or ''.
function complaint = judge(text, operands, got, refusal, wanted, objection)
complaint = '';
if ~isempty(refusal)
  if isempty(objection) && isempty(strfind(refusal, 'bitwise operands must be whole')), complaint = refusal; end
elseif ~isempty(objection)
  accepted_here = 'NaN to logical|must be >= 0|^error: (bit\w+|complex|xor|cat): .*(size|dimension|types)|''\.\^'' not implemented';
  if isempty(regexp(objection, accepted_here, 'once')), complaint = ['accepted, but Octave gives the ' objection]; end
elseif iscell(wanted) && ~isequal(size(got), size(wanted))
  complaint = 'the cell arrays differ in size';
else
  if ~iscell(wanted), [got, wanted] = deal({got}, {wanted}); end
  for k = 1:numel(wanted)
    complaint = [complaint, differs(text, operands, got{k}, wanted{k})];
  end
end
end

function complaint = differs(text, operands, got, wanted)
is_single = any(cellfun('isclass', operands, 'single'));
type = class(got);
if isobject(got), type = strtok(GrB.type(got)); end
values = full(double(got));
if ~isempty(regexp(text, 'power|divide|\^', 'once')) && isequal(size(values), size(wanted)) && isfloat(wanted) && isfloat(got)
  % NaN .^ 0 and 1 .^ NaN are listed differences, as are the forms of a complex result that is not finite.
  excused = (isnan(values) & wanted == 1) | (~isfinite(wanted) & ~isreal(wanted));
  values(excused) = 0;
  wanted(excused) = 0;
end
complaint = mismatch(values, full(double(wanted)), 1e-11 + 1e-5 * is_single);
% Only where operands of two types meet may the type differ from Octave's.
classes = unique(cellfun(@class, operands, 'UniformOutput', false));
if ~isempty(regexp(text, '[*/^] \d|\d [.\\]|solvable|norm.*fro|normdiff', 'once')), classes = union(classes, {'double'}); end
if isempty(complaint) && ~strcmp(type, class(wanted)) && isscalar(classes) && (isfloat(operands{1}) || islogical(wanted))
  complaint = sprintf('the type is %s, not %s', type, class(wanted));
end
end

% Copies GOT into WANTED at each place where an integer or logical type cannot hold what is wanted.
function wanted = where_it_fits(wanted, got)
if ~isobject(got) || isfloat(got) || ~isfloat(wanted) || ~isequal(size(got), size(wanted)), return, end
wanted = full(double(wanted));
if islogical(got), fits = wanted == 0 | wanted == 1; else, fits = double(cast(real(wanted), GrB.type(got))) == wanted; end
values = full(double(got));
wanted(~fits) = values(~fits);
end

% Octave 7 gives some empty matrices shapes that MATLAB, and its own sparse matrices, do not.
function tf = is_a_quirk_of_octave(text, operands)
A = operands{1};
tf = isempty(A) && (~isempty(regexp(text, 'isbanded|bitset|A \^|10:10:400|pagerank', 'once')) || ...
                    (~any(size(A)) && ~isempty(regexp(text, '(sum|prod|any|all) \(A, \d', 'once'))));
% It also refuses a complex matrix that has no elements, gives NaN an angle of 0, has no sparse single, and
% passes Inf to LAPACK.
tf = tf || (isempty(A) && iscomplex(A) && ~isempty(regexp(text, '^(cbrt|gamma|gammaln|u?int\d+)$|arg', 'once'))) || ...
     (strcmp(text, 'angle') && any(isnan(A(:)))) || (strcmp(text, 'sparse') && isa(A, 'single')) || ...
     (strcmp(text, 'norm') && ~all(isfinite(A(:))));
% Its max and min pass over NaN beside a real number, but not always beside a complex one.
tf = tf || (~isempty(strfind(text, 'unless_tied')) && any(cellfun(@iscomplex, operands)) && ...
            any(cellfun(@(X) any(isnan(X(:))), operands)));
end

function every_method_is_crossed(functions)
words = regexp(strjoin(cellfun(@func2str, functions', 'UniformOutput', false)), '\w+', 'match');
as_syntax = 'subsref subsasgn subsindex end mldivide mrdivide mpower';
% These compute nothing from the values of a matrix, or have tests of their own.
others = ['GrB GrB_static saveobj loadobj assert colon disp display graph digraph sprandsym binopinfo binops burble ' ...
          'bytes chunk clear define descriptorinfo dnn empty finalize format init isbycol isbyrow jit load save ' ...
          'MATLAB_vs_GrB monoidinfo monoids optype print selectopinfo selectops semiringinfo semirings threads timing ' ...
          'unopinfo unops ver version wait'];
for name = setdiff([method_names('GrB'), method_names('GrB_static')], [words, strsplit([as_syntax ' ' others])])
  verify(false, '%s is not in crossed_cases', name{1});
end
end
