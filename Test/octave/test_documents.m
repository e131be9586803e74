function test_documents()
% Runs the example in each method's help, and those in the manual.
folder = fileparts(which('GrB_mex'));
files = glob(fullfile(folder, {'@GrB', '@GrB_static', '@GhB', '@GhB_static'}, '*.m'));
verify(numel(files) >= 1 + 167 + 71);
for file = files'
  [~, name] = fileparts(file{1});
  if any(strcmp(name, {'graph', 'digraph', 'timing', 'saveobj', 'loadobj', 'GrB_static', 'GhB_static'})), continue, end
  example = regexp(fileread(file{1}), '%   Example:\n((?:%     [^\n]*\n)+)', 'tokens', 'once');
  verify(~isempty(example), '%s has no example', name);
  run_example(regexprep(example{1}, '^%', '', 'lineanchors'), name);
end
for topic = {'GrB', 'GrB.mxm', '@GrB/sin', 'GrB_static.eye', 'GhB', 'GhB.mxm', 'GhB_static.set'}
  verify(~isempty(strfind(get_help_text(topic{1}), 'Example')), topic{1});
end
verify(~isempty(strfind(get_help_text('GrB.mxm'), 'over a semiring')));

manual = fileread(fullfile(fileparts(mfilename('fullpath')), '..', '..', 'docs', 'octave.md'));
examples = regexp(manual, '```matlab\n(.*?)```', 'tokens');
verify(numel(examples) > 3);
scratch = tempname;
mkdir(scratch);
previous = cd(scratch);
for k = 1:numel(examples)
  run_example(examples{k}{1}, sprintf('example %d of the manual', k));
end
cd(previous);
confirm_recursive_rmdir(false, 'local');
rmdir(scratch, 's');

% The list of methods that scripts expect, where it is at hand.
reference = fullfile(fileparts(mfilename('fullpath')), '..', '..', '..', 'shared', 'compatibility.md');
if ~isfile(reference)
  disp('skipped: the list of methods in ../shared');
  return
end
lists = regexp(fileread(reference), 'Instance:\n(.*?)\n\nStatic:\n(.*?)\n\n', 'tokens', 'once');
for part = [lists(:)'; {'@GrB', '@GrB_static'}]
  for name = regexp(regexprep(part{1}, '- [^:]*:', ''), '\w+', 'match')
    verify(isfile(fullfile(folder, part{2}, [name{1} '.m'])), '%s is missing', name{1});
  end
end
end

function run_example(code__, label__)
try
  evalc(code__);
  verify(true);
catch failure
  verify(false, '%s: %s', label__, failure.message);
end
end
