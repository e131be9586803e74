function A = operand(kind, shape)
% A full built-in matrix of small random values, about half of them zero.
draw = @() (rand(shape) < 0.6) .* (randi(12, shape) - 6.5) / 2;
switch kind
  case 'zero', A = zeros(shape);
  case 'double', A = draw();
  case 'whole', A = ceil(abs(draw()));
  case 'negative', A = -abs(draw());
  case 'NaN'
    A = draw();
    odd = rand(shape) < 0.4;
    A(odd) = [NaN NaN NaN Inf -Inf](randi(5, nnz(odd), 1));
    if ~isempty(A), A(:, 1) = NaN; end
  case 'complex', A = draw() + 1i * draw();
  case 'single', A = single(draw());
  case 'single complex', A = single(draw() + 1i * draw());
  case 'logical', A = rand(shape) < 0.5;
  otherwise, A = cast(2 * draw(), kind);
end
end
