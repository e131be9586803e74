function same(got, wanted, label)
% Checks the size and values of a result, and that it is logical if and only if the wanted one is.
if nargin < 3, label = ''; end
kinds_agree = islogical(got) == islogical(wanted);
tolerance = 1e-11 + 1e-5 * isa(wanted, 'single');
[got, wanted] = deal(full(double(got)), full(double(wanted)));
if ~isequal(size(got), size(wanted))
  verify(false, '%s: size %s, not %s', label, mat2str(size(got)), mat2str(size(wanted)));
  return
end
wrong = find(~(got == wanted | abs(got - wanted) <= tolerance * min(max(abs(wanted), 1), realmax) | ...
               (isnan(got) & isnan(wanted))), 1);
if isempty(wrong)
  verify(kinds_agree, '%s: one result is logical and the other is not', label);
else
  verify(false, '%s: element %d is %s, not %s', label, wrong, num2str(got(wrong)), num2str(wanted(wrong)));
end
end
