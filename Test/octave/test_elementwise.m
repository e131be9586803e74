function test_elementwise()
names = ['sin cos tan sec csc cot sinh cosh tanh sech csch coth asin acos atan asec acsc acot asinh acosh atanh asech ' ...
         'acsch acoth abs sign ceil floor fix round sqrt cbrt exp expm1 log log2 log10 log1p pow2 eps erf erfc gamma ' ...
         'gammaln real imag conj angle isfinite isinf isnan uplus uminus not transpose ctranspose'];
list = specimens();
for name = strsplit(names)
  for A = [list([1 3 4 5]), {rand(2) + 1, sparse([0.5 0; 0 0.25])}]
    agree(str2func(name{1}), A{1});
  end
end
for f = {@isnan, @isinf, @isfinite, @abs, @sign, @round, @imag}
  agree(f{1}, sparse([Inf 0; -Inf 2.5]));
  agree(f{1}, int8([-3 0; 4 0]));
end
agree(@isnan, sparse([NaN 0 1]));
agree(@sqrt, single([4 0 -1]));
agree(@(A) outputs(2, @log2, A), list{1});
same(spfun(@exp, GrB(list{3})), spfun(@exp, list{3}));
same(spones(GrB(list{1})), spones(list{1}));

% Broadcasting: each pairing of a matrix, a scalar, a row and a column.
[A, Z, row, column] = deal(sprandn(4, 4, 0.5), list{3}, list{7}, sprandn(4, 1, 0.5));
pairs = {A, A'; A, 2; -0.5, A; A, 0; A, row; column, A; A, randn(4, 1); randn(1, 4), A; column, row; row, column; ...
         randn(4), A; Z, Z.'; zeros(0, 4), row; sparse(4, 4), A; A, list{1}};
for name = strsplit('plus minus times rdivide ldivide eq ne lt le gt ge and or xor max min hypot atan2')
  for k = 1:rows(pairs)
    divides_complex = iscomplex(pairs{k, 1}) && ~isempty(strfind(name{1}, 'divide'));
    if ~divides_complex, agree(str2func(name{1}), pairs{k, :}); end
  end
end
agree(@rdivide, Z, randn(4) + 1i);
for operands = {{A, 2}, {A, 0.5}, {2, A}, {A, 0}, {abs(A), A'}, {Z, 2}, {A, [1 2 3 4]}, {zeros(0, 3), 2}}
  agree(@power, operands{1}{:});
end
agree(@pow2, A, repmat([1 -2 3 0], 4, 1));
agree(@(A, B) complex(A, B), A, A');
agree(@gt, uint8([200 0]), int8([1 -1]));
same(A + GrB(A), 2 * A);
same(GrB(A) .* randn(4) * 0, zeros(4));

[X, Y] = deal(uint8([5 0 255; 0 12 64]), uint8([3 9 1; 0 4 0]));
for f = {@bitand, @bitor, @bitxor}
  agree(f{1}, X, Y);
  agree(f{1}, sparse(double(X)), 6);
  agree(f{1}, zeros(0, 3), 6);
end
for f = {@bitcmp, @(A) bitshift(A, 2), @(A) bitshift(A, -2), @(A) double(bitget(A, 3)), @(A) bitset(A, 2), @(A) bitset(A, 3, 0)}
  agree(f{1}, X);
  agree(f{1}, sparse(double(X)));
end
refuses(@() bitand(GrB(0.5), 1), 'whole numbers');
refuses(@() bitget(GrB(X), 9), 'from 1 to 8');

% Broadcasting must not fill a matrix whose result is sparse.
H = GrB.build([1 5e5], [2 1e6], [6 8], 1e6, 1e6);
same(nonzeros(H ./ (2 * GrB.ones(1e6, 1))), [3; 4]);
same(nonzeros(H .* GrB.build(1, 2, 5, 1, 1e6)), 30);
same(GrB.entries(H > 7), 1);
end
