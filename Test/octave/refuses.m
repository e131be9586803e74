function refuses(f, cause, label)
% Checks that f raises an error whose message contains CAUSE.
if nargin < 3, label = func2str(f); end
try
  f();
catch failure
  verify(isempty(cause) || ~isempty(strfind(failure.message, cause)), '%s: the error is "%s"', label, failure.message);
  return
end
verify(false, '%s: no error', label);
end
