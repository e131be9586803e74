function C = random(varargin)
% GrB.random and the sprand family.
[draw, range, symmetry, numbers] = deal(@rand, [0 1], 'unsymmetric', {});
while ~isempty(varargin)
  option = varargin{1};
  varargin(1) = [];
  if ~ischar(option)
    numbers{end + 1} = option;
    continue
  end
  switch weft.choose(option, {'uniform', 'normal', 'range', 'unsymmetric', 'symmetric', 'hermitian'})
    case 'uniform', draw = @rand;
    case 'normal', draw = @randn;
    case 'range'
      if isempty(varargin) || numel(varargin{1}) ~= 2, weft.fail('a range is [low high]'); end
      range = varargin{1};
      varargin(1) = [];
    otherwise, symmetry = lower(option);
  end
end
mirrored = ~strcmp(symmetry, 'unsymmetric');
if mirrored && numel(numbers) == 2, numbers = numbers([1 1 2]); end
switch numel(numbers)
  case 1, C = GrB(numbers{1});
  case 3, C = weft.random_pattern(numbers{:});
  otherwise, weft.fail('usage: GrB.random(A), GrB.random(m, n, density) or GrB.random(n, density, ''symmetric'')');
end
if mirrored
  weft.square(C);
  C = tril(C);
end

count = GrB_mex('nvals', C);
scaled = @(ends, extra) ends(1) + (ends(2) - ends(1) + extra) * draw(count, 1);
type = GrB_mex('type', range);
is_real = isreal(range);
range = weft.dense(range);
if ~is_real
  x = complex(scaled(real(range), 0), scaled(imag(range), 0));
elseif isfloat(range)
  x = scaled(range, 0);
else
  x = cast(floor(scaled(double(range), 1)), class(range));
end
C = GrB(GrB_mex('revalue', C, x), type);
if strcmp(symmetry, 'hermitian')
  C = GrB_mex('eadd', '+', GrB_mex('eadd', '+', tril(C, -1), tril(C, -1)'), real(triu(C)));
elseif mirrored
  C = GrB_mex('eadd', '1st', C, C.');
end
end
