function race()
% Races GrB against Octave's sparse matrices, and measures the memory of a loop that makes and drops objects.
printf('%-14s %9s %9s %11s %9s %9s\n', 'Case', 'Rows', 'Entries', 'Octave, ms', 'GrB, ms', 'Speed-up');
rand('state', 1);
for n = [1e5 1e6]
  random = @(count) sparse(randi(n, count, 1), randi(n, count, 1), rand(count, 1), n, n);
  [A, B] = deal(random(10.01 * n), random(10.01 * n));
  M = A > 0.5 | B > 0.5;
  contest('A + B', @plus, A, B);
  contest('C(M) = A(M)', @masked_copy, A, B, M);
  if n > 1e5, [A, B] = deal(random(4 * n), random(4 * n)); end  % so that the product fits in memory
  contest('A * B', @mtimes, A, B);
end

G = GrB(sprand(100, 100, 0.1));
for count = [1000 100000]  % the first round warms up
  [before, timer] = deal(memory().ram_used_octave, tic);
  for k = 1:count
    H = G + G;
  end
end
printf('%d objects of %d entries made and dropped, %.0f us each: resident memory grew by %d KiB\n', ...
       count, nnz(H), 1e6 * toc(timer) / count, (memory().ram_used_octave - before) / 1024);
end

function C = masked_copy(A, C, M)
C(M) = A(M);
end

function contest(name, f, varargin)
objects = cellfun(@GrB, varargin, 'UniformOutput', false);
[host_time, wanted] = fastest(f, varargin);
[time, got] = fastest(f, objects);
assert(norm(double(got) - wanted, 1) <= 1e-12 * norm(wanted, 1));
printf('%-14s %9d %9d %11.1f %9.1f %9.1f\n', name, rows(wanted), nnz(varargin{1}), 1e3 * host_time, 1e3 * time, ...
       host_time / time);
end

function [best, result] = fastest(f, operands)
% The best of seven runs, or of those that start within three seconds.
best = Inf;
start = tic;
for run = 1:7
  result = [];
  timer = tic;
  result = f(operands{:});
  best = min(best, toc(timer));
  if toc(start) > 3, break, end
end
end
