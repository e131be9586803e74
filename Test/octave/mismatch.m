function complaint = mismatch(got, wanted, tolerance)
% How two full double matrices differ, or ''.
complaint = '';
if ~isequal(size(got), size(wanted))
  complaint = sprintf('size %s, not %s', mat2str(size(got)), mat2str(size(wanted)));
  return
end
wrong = find(~(got == wanted | abs(got - wanted) <= tolerance * min(max(abs(wanted), 1), realmax) | ...
               (isnan(got) & isnan(wanted))), 1);
if ~isempty(wrong)
  complaint = sprintf('element %d is %s, not %s', wrong, num2str(got(wrong)), num2str(wanted(wrong)));
end
end
