function [of_one, of_two] = crossed_cases()
% For test_crossed: a function of one or two matrices, and Octave's equivalent where that is not the same function.
% In an equivalent, A ~= 0 is where A has entries.
plain = @(names) cellfun(@str2func, strsplit(names), 'UniformOutput', false);
unary = [plain(['sin cos tan sec csc cot sinh cosh tanh sech csch coth asin acos atan asec acsc acot asinh acosh atanh ' ...
  'asech acsch acoth abs sign ceil floor fix round sqrt cbrt exp expm1 log log2 log10 log1p pow2 erf erfc gamma gammaln ' ...
  'real imag conj angle isfinite isinf isnan uplus uminus not transpose ctranspose sum prod any all max min norm diag ' ...
  'tril triu flip find num2cell size length numel nnz isempty isscalar isvector ismatrix isreal iscomplex isfloat ' ...
  'isinteger islogical isdiag istril istriu issymmetric ishermitian double single complex logical int8 int16 int32 ' ...
  'int64 uint8 uint16 uint32 uint64 full sparse eig num2str']), ...
  {@(A) outputs(2, @log2, A), @(A) sum(A, 1), @(A) sum(A, 2), @(A) sum(A, 3), @(A) sum(A, 'double'), @(A) sum(A, 2, 'native'), ...
   @(A) prod(A, 1), @(A) prod(A, 2), @(A) prod(A, 3), @(A) any(A, 1), @(A) any(A, 2), @(A) any(A, 3), @(A) all(A, 1), ...
   @(A) max(A, [], 1), @(A) max(A, [], 2), @(A) min(A, [], 2), @(A) min(A, [], 3), ...
   @(A) outputs(2, @max, A), @(A) outputs(2, @min, A), @(A) outputs(2, @max, A, [], 2), @(A) outputs(2, @min, A, [], 1), ...
   @(A) norm(A, 1), @(A) norm(A, Inf), @(A) norm(A, 'fro'), @(A) norm(A, 'rows'), @(A) norm(A, 1, 'columns'), ...
   @(A) diag(A, 1), @(A) diag(A, -5), @(A) tril(A, -1), @(A) triu(A, 1), @(A) flip(A, 1), @(A) flip(A, 2), ...
   @(A) outputs(3, @find, A), @(A) find(A, 2), @(A) outputs(2, @find, A, 1, 'last'), @(A) nonzeros(A)(:), ...
   @(A) repmat(A, 2, 1), @(A) repmat(A, 0, 2), @(A) reshape(A, 1, []), @(A) reshape(A, fliplr(size(A))), ...
   @(A) num2cell(A, 2), @(A) mat2cell(A, [rows(A) 0], columns(A)), @(A) size(A, 2), @(A) size(A, [2 1]), ...
   @(A) outputs(3, @size, A), @(A) isa(A, 'float'), @(A) isa(A, 'integer'), @(A) isa(A, 'single'), @(A) isbanded(A, 1, 0), ...
   @(A) outputs(2, @bandwidth, A), @(A) bandwidth(A, 'lower'), @(A) issymmetric(A, 'skew'), @(A) ishermitian(A, 0.5), ...
   @(A) A ^ 3, @(A) A ^ 0, @(A) A .^ 2, @(A) A .^ 0.5, @(A) 2 .^ A, @(A) A * 3, @(A) A / 2, @(A) 2 \ A, @(A) A' * A, @(A) A * A.', ...
   @(A) A'', @(A) A + A.', @(A) bitshift(A, 1), @(A) bitshift(A, -1), @(A) double(bitget(A, 2)), @(A) bitset(A, 3), ...
   @(A) bitset(A, 1, 0), @bitcmp, @(A) cast(A, 'single'), @(A) sprintf('%g,', real(A)), @(A) printed(@fprintf, '%g,', real(A)), ...
   @(A) A(:), @(A) A(:, :), @(A) A(1), @(A) A(end), @(A) A(end, 1), @(A) A(:, end), @(A) A(end:-1:1, :), @(A) A([]), ...
   @(A) A([1 1]), @(A) A([1; 1]), @(A) A([1 1; 1 1]), @(A) A(zeros(1, 0)), @(A) A(zeros(0, 2)), @(A) A(:, []), @(A) A(true), ...
   @(A) A(false), @(A) A(A ~= 0), @(A) A(A == 0), @(A) A(false(1, 2)), @(A) A(1, :, 1), @(A) (10:10:400)(A ~= 0), ...
   @(A) after(A, 'A(6, 2) = 1'), @(A) after(A, 'A(:, end + 1) = 1'), @(A) after(A, 'A(end + 2) = 1'), ...
   @(A) after(A, 'A(:) = 1'), @(A) after(A, 'A(A == 0) = 1'), @(A) after(A, 'A(1, :) = []'), @(A) after(A, 'A(:, 1) = []'), ...
   @(A) after(A, 'A(:, :) = []'), @(A) after(A, 'A([]) = []'), @(A) after(A, 'A(:) = []'), @(A) after(A, 'A(9, :) = []'), ...
   @(A) after(A, 'A(7, []) = 1'), @(A) after(A, 'A(:, :) = A'), @(A) after(A, 'A(end + (1:rows(A)), :) = A'), ...
   @(A) after(A, 'A(:) = flip(A(:))'), @(A) after(A, 'A(numel(A):-1:1) = A')}];
binary = [plain('plus minus times rdivide ldivide power eq ne lt le gt ge and or xor hypot atan2 bitand'), ...
  plain('bitor bitxor mtimes kron horzcat vertcat isequal isequaln size_equal'), ...
  {@(A, B) cat(1, A, B, A), @(A, B) cat(2, A, B), @(A, B) A' * B, @(A, B) A * B.'}];

entries = @(A) A ~= 0;
pairs = {
  @eps, @larger_spacing
  @(A) all(A, 2), @(A) all(A ~= 0, 2)  % Octave's own answer for NaN depends on the dimension
  @(A) all(A, 3), @(A) A ~= 0
  @(A) isnumeric(A) && issparse(A), @(A) true
  @nzmax, @(A) max(nnz(A), 1)
  @(A) spfun(@(x) x + x, A), @(A) A + A
  @spones, @(A) cast(A ~= 0, class(A))
  @(A) GrB(struct(A)), @(A) A
  @(A) sum(A, 'all'), @(A) sum(A(:))
  @(A) prod(A, [1 2]), @(A) prod(A(:))
  @(A) any(A, 'all'), @(A) any(A(:))
  @(A) all(A, 'all'), @(A) all(A(:))
  @(A) outputs(2, @max, A, [], 'all'), @(A) outputs(2, @max, A(:))
  @(A) min(A, [], 'all'), @(A) min(A(:))
  @(A) reshape(A, 1, [], 'by row'), @(A) reshape(A.', 1, [])
  @(A) full(A, GrB.type(A), 1), @(A) after(A, 'A(A == 0) = true')
  @(A) zeros(2, 1, 'like', A), @(A) zeros(2, 1, class(A))
  @(A) ones(1, 2, 'like', A), @(A) ones(1, 2, class(A))
  @(A) eye(2, 'like', A), @(A) cast(eye(2), class(A))
  @(A) false(2, 'like', A), @(A) false(2)
  @(A) true(2, 'like', A), @(A) true(2)
  @(A) spones(sprand(A), 'logical'), entries
  @(A) spones(sprandn(A), 'logical'), entries
  @(A) amd(A), @(A) amd(sparse(double(A)))
  @(A) colamd(A), @(A) colamd(sparse(double(A)))
  @(A) symamd(A), @(A) symamd(sparse(double(A)))
  @(A) symrcm(A), @(A) symrcm(sparse(double(A)))
  @(A) dmperm(A), @(A) dmperm(sparse(double(A)))
  @(A) etree(A), @(A) etree(sparse(double(A)))
  @(A) solvable(A) \ A, @(A) solvable(double(A)) \ double(A)
  @(A) A.' / solvable(A), @(A) double(A.') / solvable(double(A))

  @(A) GrB.apply('abs', A), @abs
  @(A) GrB.apply2('*', A, true), @(A) A
  @(A) GrB.apply2('rowindex', A, 0), @(A) int64((1:rows(A))' .* entries(A))
  @(A) GrB.select('triu', A, 1), @(A) triu(A, 1)
  @(A) GrB.select('rowne', A, 1), @(A) where((1:rows(A))' ~= ones(size(A)), A)
  @(A) GrB.select('==', A, NaN), @(A) where(isnan(A), A)
  @(A) GrB.prune(A, NaN), @(A) where(~isnan(A), A)
  @(A) GrB.prune(A, 1), @(A) where(A ~= 1, A)
  @(A) GrB.reduce('+', A), @(A) sum(A(:), 'native')
  @(A) GrB.nvals(GrB.reduce('*', A)), @(A) double(nnz(A) > 0)
  @(A) GrB.vreduce('+', A), @(A) sum(A, 2, 'native')
  @(A) GrB.trans(A), @transpose
  @(A) GrB.extract(A, {rows(A), -1, 1}, cell(0)), @(A) A(end:-1:1, :)
  @(A) GrB.assign(A, true, {6}, {1, 2}), @(A) after(A, 'A(6, 1:2) = 1')
  @(A) GrB.subassign(A, A, {rows(A) + 1, 2 * rows(A)}, cell(0)), @(A) [A; A]
  @(A) GrB.build(outputs(3, @GrB_static.extracttuples, A){:}, rows(A), columns(A)), @(A) A
  @(A) GrB.expand(3, A), @(A) 3 * entries(A)
  @(A) GrB.cell2mat({A, A; A, A}), @(A) repmat(A, 2, 2)
  @(A) GrB.offdiag(A), @(A) where(~eye(size(A)), A)
  @(A) GrB.compact(A), @(A) A(any(entries(A), 2), any(entries(A), 1))
  @(A) GrB.entries(A), @nnz
  @(A) GrB.entries(A, 'row', 'degree'), @(A) int64(sum(entries(A), 2))
  @(A) GrB.entries(A, 'col', 'list'), @(A) find(any(entries(A), 1))(:)
  @(A) GrB.nonz(A, 'row', NaN), @(A) nnz(any(entries(A) & ~isnan(A), 2))
  @(A) GrB.isfull(A), @(A) nnz(A) == numel(A)
  @(A) GrB.issigned(A), @(A) isfloat(A) || strncmp(class(A), 'int', 3)
  @(A) GrB.deserialize(GrB.serialize(A)), @(A) A
  @(A) spones(GrB.random(A), 'logical'), entries
  @(A) GrB.zeros(size(A), 'like', A), @(A) zeros(size(A), class(A))
  @(A) GrB.ones(size(A), 'like', A), @(A) ones(size(A), class(A))
  @(A) GrB.eye(size(A), 'like', A), @(A) cast(eye(size(A)), class(A))
  @(A) GrB.speye(size(A)), @(A) eye(size(A))
  @(A) GrB.true(size(A)), @(A) true(size(A))
  @(A) GrB.false(size(A)), @(A) false(size(A))
  @(A) outputs(2, @GrB_static.argmax, A, 2), @(A) arg_of_rows(@max, A)
  @(A) outputs(2, @GrB_static.argmin, A, 1), @(A) arg_of_rows(@min, A.')
  @(A) GrB.argsort(A, 2), @(A) sorted_rows(A)
  @(A) GrB.tricount(undirected(A)), @(A) trace(double(undirected(A)) ^ 3) / 6
  @(A) GrB.laplacian(undirected(A)), @(A) diag(sum(undirected(A), 2)) - undirected(A)
  @(A) GrB.ktruss(undirected(A)) > 0, @(A) undirected(A) & undirected(A) ^ 2
  @(A) sum(abs(GrB.incidence(A)), 2), @(A) sum(off_diagonal(A), 2) + sum(off_diagonal(A), 1)'
  @(A) GrB.bfs(A, 1) == 2, @(A) off_diagonal(A)(1, :)
  @(A) is_maximal_independent(GrB.mis(undirected(A)), undirected(A)), @(A) ~isempty(size(undirected(A)))
  @(A) GrB.pagerank(A, struct('maxit', 1)), @(A) one_turn_of_pagerank(entries(A))

  @(A, B) unless_tied(max(A, B), A, B), @(A, B) unless_tied(max(A, B), A, B)
  @(A, B) unless_tied(min(A, B), A, B), @(A, B) unless_tied(min(A, B), A, B)
  @(A, B) complex(A, B), @(A, B) complex(only_real(A), only_real(B))
  @(A, B) pow2(A, B), @scaled_by_twos
  @(A, B) GrB.mxm(A, '+.*', B), @(A, B) conformant(A, B) * B
  @(A, B) GrB.eadd(A, '+', B), @(A, B) alike(A, B) + B
  @(A, B) GrB.emult(A, '1st', B), @(A, B) where(entries(B), alike(A, B))
  @(A, B) GrB.eunion('-', A, 0, B, 0), @(A, B) alike(A, B) - B
  @(A, B) GrB.kronecker(A, '*', B), @kron
  @(A, B) GrB.normdiff(A, B, 1), @(A, B) norm(double(alike(A, B)) - double(B), 1)};

itself = @(list) [list(:), list(:)];
is_binary = strncmp(cellfun(@func2str, pairs(:, 1), 'UniformOutput', false), '@(A, B)', 7);
of_one = [itself(unary); pairs(~is_binary, :)];
of_two = [itself(binary); pairs(is_binary, :)];
end

function gap = larger_spacing(A)
assert(isfloat(A));
gap = eps(real(A));
if iscomplex(A), gap = max(gap, eps(imag(A))); end
end

% Of two complex values of one magnitude, Octave's sparse and full matrices pick differently.
function C = unless_tied(C, A, B)
if ~isreal(A) || ~isreal(B), C = abs(C); end
end

function C = scaled_by_twos(A, B)
C = A .* 2 .^ fix(real(B));
% As with C's ldexp, zero stays zero whatever the exponent, unless that is NaN.
if isfloat(C), C = complex(keeping_zeros(real(C), real(A), B), keeping_zeros(imag(C), imag(A), B)); end
end

function C = keeping_zeros(C, A, B)
C(A == 0 & isinf(real(B))) = 0;
end

function A = only_real(A)
assert(isreal(A));
end

function X = where(mask, X)
X(~mask) = 0;
end

function text = printed(f, varargin)
text = evalc('f(varargin{:});');
end

function A = alike(A, B)
assert(size(A), size(B));
end

function A = conformant(A, B)
assert(columns(A), rows(B));
end

function M = solvable(A)
M = 50 * eye(rows(A)) + ones(rows(A));
end

function P = off_diagonal(A)
assert(issquare(A));
P = full(double(A ~= 0)) & ~eye(size(A));
end

function U = undirected(A)
U = off_diagonal(A) | off_diagonal(A)';
if isobject(A), U = GrB.prune(U); end
end

function tf = is_maximal_independent(chosen, U)
[chosen, U] = deal(full(double(chosen)), full(double(U)));
tf = chosen' * U * chosen == 0 && all(chosen | U * chosen);
end

function r = one_turn_of_pagerank(P)
assert(issquare(P));
P(~any(P, 2), :) = true;
r = 0.85 * (P ./ sum(P, 2))' * ones(rows(P), 1) / rows(P) + 0.15 / rows(P);
end

function results = arg_of_rows(f, A)
assert(isreal(A));
[x, p] = deal(zeros(rows(A), 1, class(A)), zeros(rows(A), 1, 'int64'));
for i = find(any(A ~= 0, 2))'
  at = find(A(i, :));
  [x(i), k] = f(A(i, at));
  p(i) = at(k);
end
results = {x, p};
end

function S = sorted_rows(A)
assert(isreal(A));
S = zeros(size(A), class(A));
for i = 1:rows(A)
  S(i, 1:nnz(A(i, :))) = sort(nonzeros(A(i, :)));
end
end
