function race_edits()
% 10,000 single assignments at random places of a matrix with a million entries, and then the merging of them.
[n, count] = deal(1e5, 1e4);
S = random_matrix(n, 1e6);
[i, j] = deal(randi(n, count, 1), randi(n, count, 1));
printf('%-26s %9s %9s\n', '10,000 assignments', 'Time, ms', 'Speed-up');
for convert = {@sparse, @GrB, @GhB}
  A = convert{1}(S);
  timer = tic;
  for k = 1:count
    A(i(k), j(k)) = k;
  end
  if isobject(A), GrB.wait(A); end
  time = toc(timer);
  if ~isobject(A), [host_time, wanted] = deal(time, A); end
  assert(isequal(A, wanted));
  printf('%-26s %9.0f %9.1f\n', func2str(convert{1}), 1e3 * time, host_time / time);
end
end
