function race_large(pattern)
% Common operations on a million entries, or those whose text matches PATTERN. Each is checked against Octave's result.
if nargin < 1, pattern = '.'; end
n = 1e5;
[A, B] = deal(random_matrix(n, 1e6), random_matrix(n, 1e6));
matrices = struct('A', A, 'B', B, 'M', A > 0.5 | B > 0.5);
[i, j, v] = find(A);
shuffled = randperm(numel(v));
others = struct('n', n, 'x', rand(n, 1), 'X', rand(n, 8), 'p', randperm(n), 'half', 1:n / 2, ...
                'i', i(shuffled), 'j', j(shuffled), 'v', v(shuffled));
statements = {"C = A + B", "C = A - B", "C = A .* B", "C = A * B", "C = A * x", "C = A' * x", "C = x' * A", "C = A * X", ...
  "C = A'", "C = A + A'", "C = 2 * A", "C = A / 2", "C = -A", "C = abs(A)", "C = sqrt(A)", "C = A .^ 2", "C = spones(A)", ...
  "C = A > 0.5", "C = A ~= B", "C = A & B", "C = max(A, B)", "C = sum(A)", "C = sum(A, 2)", "C = sum(A(:))", "C = max(A)", ...
  "C = min(A)", "C = max(A, [], 2)", "C = max(A(:))", "[~, C] = max(A)", "C = any(A)", "C = norm(A, 1)", "C = norm(A, 'fro')", "C = nnz(A + B)", ...
  "C = find(A)", "[C, ~, ~] = find(A)", "C = nonzeros(A)", "C = [A, B]", "C = [A; B]", "C = tril(A)", "C = diag(A)", ...
  "C = reshape(A, n / 2, [])", "C = kron(A, [1 2])", "C = A(p, p)", "C = A(half, half)", "C = A(:, half)", "C = A(7, :)", ...
  "C = A(M)", "A(M) = B(M); C = A", "A(A > 0.5) = 1; C = A", "A(:, 7) = x; C = A", "A(half, half) = B(half, half); C = A", ...
  "A(:, 7) = []; C = A", "C = isequal(A, B)", "C = issymmetric(A)", "C = make(i, j, v, n, n)"};
printf('%-38s %11s %9s %9s\n', '100,000 rows, a million entries', 'Octave, ms', 'GrB, ms', 'Speed-up');
for statement = statements(~cellfun(@isempty, regexp(statements, pattern)))
  [host_time, wanted] = fastest(statement{1}, matrices, others, @(A) A, @sparse);
  [time, got] = fastest(statement{1}, matrices, others, @GrB, @(varargin) GrB.build(varargin{:}));
  assert(norm(double(got) - wanted, 'fro') <= 1e-12 * norm(double(wanted), 'fro'), statement{1});
  printf('%-38s %11.2f %9.2f %9.1f\n', statement{1}, 1e3 * host_time, 1e3 * time, host_time / time);
end
end

% The best of nine runs, or of those that start within three seconds. Each has new operands, so that the engine has
% kept nothing about them, and ends when nothing of the result is pending.
function [best, C] = fastest(statement, matrices, others, convert, make)
for [value, name] = others
  eval([name ' = value;']);
end
[best, start] = deal(Inf, tic);
for run = 1:9
  [A, B, M, C] = deal(convert(matrices.A), convert(matrices.B), convert(matrices.M), []);
  eval(['timer = tic; ' statement '; if isobject(C), GrB.wait(C); end; best = min(best, toc(timer));']);
  if toc(start) > 3, break, end
end
end
