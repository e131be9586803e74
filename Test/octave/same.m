function same(got, wanted, label)
% Checks the size and values of a result, and that it is logical if and only if the wanted one is.
if nargin < 3, label = ''; end
complaint = mismatch(full(double(got)), full(double(wanted)), 1e-11 + 1e-5 * isa(wanted, 'single'));
if isempty(complaint) && islogical(got) ~= islogical(wanted), complaint = 'one result is logical and the other is not'; end
verify(isempty(complaint), '%s: %s', label, complaint);
end
