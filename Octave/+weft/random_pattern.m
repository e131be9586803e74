function C = random_pattern(m, n, density)
% A logical matrix with about m * n * density entries.
[m, n] = weft.shape(m, n);
density = weft.dense(density);
if ~isscalar(density) || ~(density >= 0), weft.fail('a density is a number that is not negative'); end
if isinf(density)
  C = GrB(GrB_mex('fill', true, m, n));
else
  count = round(double(m) * double(n) * double(density));
  C = GrB_mex('build', ceil(rand(count, 1) * double(m)), ceil(rand(count, 1) * double(n)), true, m, n);
end
end
