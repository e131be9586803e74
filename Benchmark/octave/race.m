function race(part)
% Races GrB against Octave's sparse matrices. PART is 'small', 'large', 'edits' or 'memory'; by default all run.
parts = struct('small', @race_small, 'large', @race_large, 'edits', @race_edits, 'memory', @churn);
names = fieldnames(parts)';
if nargin > 0, names = {part}; end
for name = names
  rand('state', 1);
  parts.(name{1})();
  printf('\n');
end
end

function churn()
G = GrB(sprand(100, 100, 0.1));
for count = [1000 100000]  % the first round warms up
  before = memory().ram_used_octave;
  for k = 1:count
    H = G + G;
  end
end
printf('%d objects of %d entries made and dropped: resident memory grew by %d KiB\n', count, nnz(H), ...
       (memory().ram_used_octave - before) / 1024);
end
