function [x, p] = arg_extreme(op, A, dim)
% GrB.argmax and GrB.argmin, for OP 'max' or 'min'.
if nargin < 3, dim = 0; end
A = GrB(A);
switch weft.whole(dim, 'a dimension')
  case 0
    [x, p] = deal(GrB(1, 1, GrB.type(A)), GrB(2, 1, 'int64'));
    if GrB.nvals(A) == 0, return, end
    [best, columns] = of_rows(op, A);
    [x, i] = of_rows(op, best.');
    i = weft.dense(i);
    p = GrB([i; weft.dense(columns(i))]);
  case 1
    [x, p] = of_rows(op, A.');
  case 2
    [x, p] = of_rows(op, A);
  otherwise
    weft.fail('the dimension is 0, 1 or 2');
end
end

function [x, p] = of_rows(op, A)
x = GrB.vreduce(op, A);
p = GrB.vreduce('min', GrB.apply('j1', GrB.prune(GrB.mxm(diag(x), 'any.==', A))));
if GrB.nvals(p) == GrB.nvals(x), return, end
% The other rows have only NaN.
unmatched = struct('mask', 'structural complement');
x = GrB.vreduce(x, p, 'any', A, unmatched);
p = GrB.vreduce(p, p, 'min', GrB.apply('j1', A), unmatched);
end
