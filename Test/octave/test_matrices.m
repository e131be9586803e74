function test_matrices()
% Reductions, structure, queries, conversions and linear algebra.
functions = {@sum, @(A) sum(A, 2), @prod, @(A) prod(A, 2), @any, @(A) any(A, 2), @all, ...
  @(A) all(A, 2), @max, @min, @(A) max(A, [], 2), @(A) min(A, [], 1), @(A) outputs(2, @max, A), @(A) sum(A > 0), ...
  @norm, @(A) norm(A, 1), @(A) norm(A, Inf), @(A) norm(A, 'fro'), ...
  @diag, @(A) diag(A, 1), @(A) diag(A, -2), @tril, @(A) tril(A, -1), @triu, @(A) triu(A, 2), @flip, @(A) flip(A, 2), ...
  @find, @(A) outputs(3, @find, A), @(A) find(A, 2), @(A) find(A, 2, 'last'), @(A) nonzeros(A)(:), @(A) kron(A, A), ...
  @(A) repmat(A, 2, 3), @(A) repmat(A, [0 2]), @(A) reshape(A, [], 1), @(A) reshape(A, 2, []), @(A) reshape(A, size(A')), ...
  @(A) [A, A], @(A) [A; A], @(A) [A, []], @(A) [A, A; A, A], @(A) cat(1, A, ones(1, 4)), @(A) cat(2, A, A), @num2cell, ...
  @(A) num2cell(A, 1), @(A) mat2cell(A, [1 3], [2 2]), ...
  @size, @(A) size(A, 2), @(A) size(A, 3), @(A) outputs(3, @size, A), @length, @numel, @nnz, @isempty, @isscalar, @isvector, ...
  @ismatrix, @isnumeric, @isreal, @isfloat, @isinteger, @islogical, @(A) isa(A, 'float'), @(A) isa(A, 'integer'), ...
  @rows, @columns, @ndims, @isrow, @iscolumn, @issquare, @iscomplex, ...
  @(A) isequal(A, A, A), @(A) isequal(A, A + 1), @(A) isequal(A, 'text'), @(A) A * A', @(A) A' * 3, @(A) A * A, ...
  @double, @single, @full, @sparse, @complex, @(A) logical(real(A))};
for A = specimens()
  for f = functions
    agree(f{1}, A{1});
  end
  G = GrB(A{1});
  same(sum(G, 'all'), sum(A{1}(:)));
  same(GrB(struct(G)), A{1});
  same(nzmax(G), max(GrB.entries(A{1}), 1));
  verify(issparse(G) && isa(G, 'GrB') && isa(full(G), 'GrB') && GrB.isfull(full(G)));
end

[S, Z] = deal(sprandn(4, 4, 0.5), sprandn(4, 4, 0.5) * (1 + 2i));
for A = {S, S + S', S - S', tril(S), triu(S), speye(4), Z + Z', Z + Z.', sparse(3, 3), sprand(3, 5, 0.5)}
  for f = {@issymmetric, @ishermitian, @(A) issymmetric(A, 'skew'), @(A) issymmetric(A, 0.1), @isdiag, @istril, @istriu, ...
           @(A) isbanded(A, 1, 2), @(A) outputs(2, @bandwidth, A), @(A) bandwidth(A, 'upper')}
    agree(f{1}, A{1});
  end
end
for A = {S + 5 * speye(4), Z + 5 * speye(4)}
  for f = {@(A) A ^ 5, @(A) A ^ 0, @(A) A ^ -1, @(A) 2 ^ A, @(A) A \ (1:4)', @(A) (1:4) / A, @(A) A / 2, @(A) 2 \ A, @eig, ...
           @(A) outputs(2, @eig, A)}
    agree(f{1}, A{1});
  end
end
P = sprand(9, 9, 0.2);
for f = {@amd, @colamd, @symamd, @symrcm, @dmperm, @etree}
  for A = {P + P' + speye(9), 1i * (P + P'), sparse(3, 3)}
    same(f{1}(GrB(A{1})), f{1}(A{1}), func2str(f{1}));
  end
end
agree(@(A) sum(A, 1), sparse([1 0 2]));
agree(@(A) sum(A, 3), S);
agree(@max, [NaN 1 NaN; NaN NaN -Inf]);
agree(@any, sparse([NaN 2; 0 NaN]));
agree(@prod, sparse([NaN 2; 0 3]));
agree(@(A) norm(A, -Inf), sparse([3 0 1]));
same(max(GrB(-speye(2)), [], 'all'), 0);
same(all(GrB([1 2; 3 4]), 'all'), true);
same(full(GrB(speye(2)), 'single', 7), [1 7; 7 1]);
same([GrB(speye(2)); [3 4]], [1 0; 0 1; 3 4]);

for type = strsplit('double single logical int8 int16 int32 int64 uint8 uint16 uint32 uint64')
  A = cast([0 100; 3 0], type{1});
  G = GrB.prune(A);
  verify(strcmp(GrB.type(G), type{1}) && GrB.entries(G) == 2 && isa(G, type{1}));
  verify(isa(feval(type{1}, G), type{1}) && isequal(feval(type{1}, G), A));
  agree(@(A) feval(type{1}, A), sparse([2.5 0 -300]));
  agree(@max, A);
end
verify(uint64(GrB(intmax('uint64'))) == intmax('uint64'));
verify(isequal(single(GrB(single(1 + 2i))), single(1 + 2i)));
verify(issparse(double(GrB(S))) && ~issparse(double(GrB(ones(2)))) && issparse(logical(GrB(S))));
same(GrB(S > 0), S > 0);
same(GrB(1:3), 1:3);
same(GrB(eye(2)), eye(2));
verify(strcmp(sprintf('%g,%s', GrB(2.5), 'x'), '2.5,x') && strcmp(evalc('fprintf(''%d'', GrB([1 2]))'), '12'));
verify(~isempty(strfind(disp(GrB(sparse(2, 3, 7.5))), '(2,3)   7.5')));
G = GrB(5);
same(1:G, 1:5);
verify(strcmp(num2str(G), '5'));
[~, n] = size([G, G](1, :) * 2);
[~, i] = max(GrB([1 3 2]) * 2);
[~, j] = GrB.extracttuples(-GrB(sparse(1, 4, 1)));
same([n i j], [2 2 4]);
verify(strncmp(evalc('G'), 'G =', 3));
verify(isa(struct('a', G).a, 'GrB'));
refuses(@() assert(GrB(0) > 1), 'assert');
for f = {@sprand, @sprandn, @sprandsym}
  same(spones(f{1}(GrB(P + P'))), spones(P + P'));
end
verify(issymmetric(sprandsym(GrB(P))));
refuses(@() graph(G), 'Octave lacks');
refuses(@() digraph(G), 'Octave lacks');
end
