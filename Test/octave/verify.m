function verify(passed, varargin)
% Counts a check, and reports a failure without stopping.
global checks failures
checks++;
if isequal(passed, true), return, end
failures++;
callers = dbstack(1);
test = callers(find(~cellfun(@isempty, strfind({callers.file}, 'test_')), 1));
if nargin == 1, varargin = {'false'}; end
printf('FAILED %s:%d: %s\n', test.name, test.line, sprintf(varargin{:}));
end
