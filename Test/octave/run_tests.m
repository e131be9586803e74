function run_tests(names)
% Runs the test_*.m files in this folder, or those with these NAMES, on the GrB class that is on the path.
if nargin < 1, names = '*'; end
global checks failures
[checks, failures] = deal(0);
files = glob(fullfile(fileparts(mfilename('fullpath')), strcat('test_', cellstr(names), '.m')));
for file = files'
  [~, name] = fileparts(file{1});
  rand('state', 1);
  randn('state', 1);
  [before, start] = deal(checks, cputime);
  try
    feval(name);
  catch failure
    verify(false, '%s: %s', name, [failure.message sprintf(' <%s:%d', [{failure.stack.name}; {failure.stack.line}]{:})]);
  end
  printf('%-22s %5d checks, %.1f s\n', name, checks - before, cputime - start);
end
if failures > 0 || checks == 0, error('%d of %d checks failed', failures, checks); end
end
