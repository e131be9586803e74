function test_crossed()
% Crosses the methods with operands of every kind, shape and format, against Octave's own results.
% WEFT_TEST_SEED picks other values.
seed = str2double(getenv('WEFT_TEST_SEED'));
if ~isnan(seed), rand('state', seed); end
warning('off', 'all', 'local');
kinds = {'zero', 'double', 'whole', 'negative', 'NaN', 'complex', 'single', 'single complex', 'logical', 'int8', ...
         'uint8', 'int32', 'uint64'};
shapes = {[0 0], [0 3], [3 0], [1 0], [0 1], [1 1], [1 3], [3 1], [3 3], [3 3], [2 3]};
pick = @(list) list{randi(numel(list))};

cases = crossed_cases();
for k = 1:rows(cases)
  [f, reference] = cases{k, :};
  is_binary = ~isempty(regexp(func2str(f), '^@\(A, B\)', 'once')) || any(strcmp(func2str(f), binary_names()));
  for kind = kinds
    if is_binary
      for other = kinds
        shape = pick(shapes);
        cross(f, reference, operand(kind{1}, shape), operand(other{1}, pick({shape, shape, [1 1], pick(shapes)})));
      end
    else
      for shape = {pick(shapes(1:5)), pick(shapes(6:8)), pick(shapes(9:end))}
        cross(f, reference, operand(kind{1}, shape{1}));
      end
    end
  end
end
end

function names = binary_names()
names = strsplit('plus minus times rdivide ldivide power eq ne lt le gt ge and or xor hypot atan2 bitand bitor bitxor mtimes kron horzcat vertcat isequal');
end

function cross(f, reference, varargin)
label = [func2str(f), sprintf(' on %s', cellfun(@(A) mat2str(A, 4, 'class'), varargin, 'UniformOutput', false){:})];
formats = {'by col', 'by col', 'by row', 'hypersparse by col', 'bitmap by row', 'sparse by row'};
objects = cellfun(@(A) GrB(GrB.prune(A), formats{randi(end)}), varargin, 'UniformOutput', false);
[wanted, wanted_error] = attempt(reference, varargin);
is_own = isempty(wanted_error);
if ~is_own, [wanted, wanted_error] = attempt(reference, cellfun(@double, varargin, 'UniformOutput', false)); end
[got, got_error] = attempt(f, objects);
if ~isempty(got_error)
  verify(~is_own, '%s: %s', label, got_error);
elseif ~isempty(wanted_error)
  verify(false, '%s: accepted, but Octave says %s', label, wanted_error);
else
  if ~iscell(wanted), [got, wanted] = deal({got}, {wanted}); end
  verify(isequal(size(got), size(wanted)), '%s: the cell arrays differ in size', label);
  for k = 1:min(numel(got), numel(wanted))
    same(got{k}, wanted{k}, label);
  end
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
