function test_solves()
% Triangular and banded systems give the host's answers, and are not handed to it.
n = 40;
rand('state', 1);
banded = @(lower, upper) spdiags(rand(n, lower + upper + 1) - 0.5, -lower:upper, n, n) + speye(n) / 4;
scattered = sprand(n, n, 0.1) + 2 * speye(n);
for A = {banded(1, 1), banded(2, 3), banded(10, 10), banded(1, 1) + 1i * banded(0, 2), tril(scattered), triu(scattered)}
  for B = {rand(n, 1), rand(n, 5), 1i * rand(n, 2), sparse(n / 2, 1, 1, n, 1)}
    solves(@(A, B) A \ B, A{1}, B{1}, false);
    solves(@(A, B) A' \ B, A{1}, B{1}, false);
    solves(@(A, B) B.' / A, A{1}, B{1}, false);
  end
end
solves(@mldivide, scattered, rand(n, 1), true);
solves(@mldivide, tril(scattered), speye(n), true);
solves(@mldivide, banded(1, 1)(:, 1:end - 1), rand(n, 1), true);

x = GrB(spdiags(ones(n, 1) * [1 4 1], -1:1, n, n), 'single') \ single(ones(n, 1));
verify(strcmp(GrB.type(x), 'single'), 'a single system has a single solution');
verify(isa(GhB(banded(1, 1)) \ rand(n, 1), 'GrB'), 'a handle divides too');

verify(isequal(GrB(sparse([1 0 0; 0 1 0; 0 Inf 1])) \ sparse([1; 0; 0]), [1; 0; 0]), 'a gap is not multiplied by Inf');
nearly = spdiags(ones(n, 1) * [-1 2 -1], -1:1, n, n);
nearly([1 end]) = 1 + 2 * eps;
solves(@mldivide, nearly, rand(n, 1), true);

singular = banded(1, 1);
singular(:, 7) = 0;
warning('on', 'quiet', 'local');
lastwarn('');
solves(@mldivide, singular, rand(n, 1), true);
lastwarn('');
GrB(singular) \ rand(n, 1);
verify(~isempty(strfind(lastwarn(), 'singular')), 'a singular matrix gets the warning of the host');
end

function solves(f, A, B, on_host)
profile clear
profile on
X = f(GrB(A), GrB(B));
profile off
called = {profile('info').FunctionTable.FunctionName};
wanted = f(A, B);
verify(isa(X, 'GrB') && isequal(size(X), size(wanted)), 'the solution has the shape of the host''s');
verify(norm(double(X) - wanted, 1) <= 1e-9 * norm(wanted, 1), 'the solution is the host''s');
verify(any(~cellfun(@isempty, strfind(called, 'on_host'))) == on_host, 'the host solves only what the engine does not');
end
