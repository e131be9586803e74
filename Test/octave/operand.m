function A = operand(kind, shape)
% A full built-in matrix of small random values, about half of them zero.
draw = @() (rand(shape) < 0.6) .* (randi(12, shape) - 6.5) / 2 + 0;  % adding 0 turns -0 into 0
switch kind
  case 'zero', A = zeros(shape);
  case 'double', A = draw();
  case 'whole', A = ceil(abs(draw()));
  case 'negative', A = 0 - abs(draw());
  case 'NaN'
    A = draw();
    odd = rand(shape) < 0.4;
    A(odd) = [NaN NaN NaN Inf -Inf](randi(5, nnz(odd), 1));
    if ~isempty(A), A(:, 1) = NaN; end
  case 'complex', A = complex(draw(), draw());
  case 'single', A = single(draw());
  case 'single complex', A = single(complex(draw(), draw()));
  case 'logical', A = rand(shape) < 0.5;
  otherwise, A = cast(2 * draw(), kind);
end
% Otherwise Octave would make it real in the middle of a call.
if iscomplex(A) && ~isempty(A) && ~any(imag(A(:))), A(end) = 1i; end
end
