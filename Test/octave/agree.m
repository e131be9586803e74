function agree(f, varargin)
% Checks that f gives on GrB matrices what it gives on Octave's full ones, or that it fails on both.
label = [func2str(f) ' on' sprintf(' %dx%d', cell2mat(cellfun(@size, varargin, 'UniformOutput', false)))];
if any(cellfun(@iscomplex, varargin)), label = [label ', complex']; end
objects = cellfun(@GrB, varargin, 'UniformOutput', false);
plain = cellfun(@full, varargin, 'UniformOutput', false);
try
  wanted = f(plain{:});
catch
  refuses(@() f(objects{:}), '', label);
  return
end
try
  got = f(objects{:});
catch failure
  verify(false, '%s: %s', label, failure.message);
  return
end
if ~iscell(wanted), [got, wanted] = deal({got}, {wanted}); end
verify(isequal(size(got), size(wanted)), '%s: the cell arrays differ in size', label);
for k = 1:min(numel(got), numel(wanted))
  same(got{k}, wanted{k}, label);
end
end
