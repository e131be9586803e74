function run_tests(pattern)
% Runs the test_*.m files in this folder on the GrB class that is on the path.
if nargin < 1, pattern = '*'; end
global checks failures
[checks, failures] = deal(0);
for file = dir(fullfile(fileparts(mfilename('fullpath')), ['test_' pattern '.m']))'
  rand('state', 1);
  randn('state', 1);
  [before, start] = deal(checks, cputime);
  try
    feval(file.name(1:end - 2));
  catch failure
    verify(false, '%s: %s', file.name, [failure.message sprintf(' <%s:%d', [{failure.stack.name}; {failure.stack.line}]{:})]);
  end
  printf('%-22s %5d checks, %.1f s\n', file.name, checks - before, cputime - start);
end
if failures > 0 || checks == 0, error('%d of %d checks failed', failures, checks); end
end
