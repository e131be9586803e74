function race_small()
% The cost of a call on a 10-by-10 matrix. GrB's ismatrix is an empty method, so no call can cost less.
printf('%-26s %11s %9s\n', '10-by-10', 'Octave, us', 'GrB, us');
S = sprand(10, 10, 0.3);
for statement = {'ismatrix(A)', 'size(A)', 'size(A, 1)', 'nnz(A)', 'A(3, 4)', 'A(3, 4) = 2', 'A * x', 'A + A', 'A > 0.5', ...
                 'sum(A)', 'max(A)', '[A, A]', 'find(A)'}
  printf('%-26s %11.1f %9.1f\n', statement{1}, microseconds(statement{1}, S), microseconds(statement{1}, GrB(S)));
end
statement = "GrB.mxm(A, '+.*', A)";
printf('%-26s %11s %9.1f\n', statement, '', microseconds(statement, GrB(S)));
end

% The best of seven rounds.
function best = microseconds(statement, A)
[x, calls, best] = deal(rand(10, 1), 1000, Inf);
for round = 1:7
  eval(['timer = tic; for k = 1:calls, ' statement '; end; best = min(best, 1e6 * toc(timer) / calls);']);
end
end
