function x = whole(x, what)
% A built-in scalar that is a whole number.
x = weft.dense(x);
if ~(isnumeric(x) || islogical(x)) || ~isscalar(x) || ~isreal(x) || ~isfinite(x) || x ~= fix(x)
  weft.fail('%s must be one whole number', what);
end
if abs(x) <= flintmax, x = double(x); end
end
