function methods = instance_families()
% The methods of a GrB object that are one line each. See family.m for the form.
methods = [operators(), elementwise(), reductions(), queries(), structure(), conversions()];
end

function methods = operators()
operands = 'A = GrB(sparse([1 0; 2 4])); B = [1 2]; | C = $2';
broadcasts = 'C = $2, element by element. A scalar, row or column is broadcast.';
methods = [
  family('C = $1(A, B)', broadcasts, operands, 'C = GrB_mex($3)', {
    'plus',    'A + B',     "'zip', '+', A, B"
    'minus',   'A - B',     "'zip', '-', A, B"
    'times',   'A .* B',    "'zip', '*', A, B"
    'rdivide', 'A ./ B',    "'zip', '/', A, B"
    'ldivide', 'A .\ B',    "'zip', '/', B, A"
    'power',   'A .^ B',    "'power', A, B"
    'eq',      'A == B',    "'zip', '==', A, B"
    'ne',      'A ~= B',    "'zip', '~=', A, B"
    'and',     'A & B',     "'zip', '&.logical', A, B"
    'or',      'or(A, B)',  "'zip', '|.logical', A, B"
    'xor',     'xor(A, B)', "'zip', 'xor.logical', A, B"}), ...
  family('C = $1(A, B)', broadcasts, operands, "C = GrB_mex('compare', '$1', A, B)", {
    'lt', 'A < B'
    'le', 'A <= B'
    'gt', 'A > B'
    'ge', 'A >= B'}), ...
  family('C = $1(G)', 'C = $2$3', 'G = GrB(sparse([1 0; 2i 4])); | C = $2', "C = GrB_mex('$4', G)", {
    'uplus',      '+G',  '', 'new'
    'uminus',     '-G',  '', 'uminus'
    'not',        '~G',  '', 'not'
    'transpose',  "G.'", ', which is formed only if something but a product needs it.', 'transpose'
    'ctranspose', "G'",  ', which is formed only if something but a product needs it.', 'ctranspose'}), ...
  family('C = $1(A, B)', 'C = A $2 B$3', 'C = GrB([1 0; 2 4]) $2 [1 2; 3 4]', 'C = $4', {
    'mtimes',   '*', ', the matrix product. GrB.mxm takes other semirings.', "GrB_mex('mtimes', A, B)"
    'mldivide', '\', '. Unless A is triangular or banded, the host solves it.', "weft.divide('ldivide', A, A, B)"
    'mrdivide', '/', '. Unless B is triangular or banded, the host solves it.', "weft.divide('rdivide', B, A, B)"}), ...
  family('varargout = $1(G, s)', ['C = G(I, J), G(I) or G(mask). | ' ...
         'The cell {first, last} or {first, step, last} is a range that is never expanded.'], ...
         'G = GrB(magic(4)); | C = G(2:end, {1, 2, 4}) | x = G(G > 12)', ...
         "varargout = {GrB_mex('subsref', G, s)}", {'subsref'}), ...
  family('C = $1(C, s, X)', ['C(I, J) = X, C(I) = X or C(mask) = X. C grows as needed, and X = [] deletes. | ' ...
         'C keeps its type, except that a floating-point C becomes complex if X is.'], ...
         'C = GrB(3, 3); | C(1:2, 2:3) = [1 2; 3 4]; | C(C > 3) = 10', ...
         "C = GrB_mex('subsasgn', C, s, X)", {'subsasgn'}), ...
  family('k = $1(G, position, count)', 'The last index, in an expression such as G(end, 1).', ...
         'G = GrB(magic(4)); | G(end, end - 1)', "k = GrB_mex('end', G, position, count)", {'end'})];
end

function methods = elementwise()
of_each = @(statement, rows) family('C = $1(G)', 'C = $1(G) is the $2 of each element.', ...
                                    'C = $1(GrB(sparse([0.5 0; -0.25 2])))', statement, rows);
methods = [
  of_each("C = GrB_mex('map', '$1', G)", {
    'sin',  'sine'
    'cos',  'cosine'
    'tan',  'tangent'
    'sinh', 'hyperbolic sine'
    'cosh', 'hyperbolic cosine'
    'tanh', 'hyperbolic tangent'
    'exp',  'exponential'}), ...
  of_each("C = GrB_mex('map', '$1', G, $3)", {
    'asin',    'inverse sine',                    '-1, 1'
    'acos',    'inverse cosine',                  '-1, 1'
    'atan',    'inverse tangent',                 '-Inf, Inf'
    'asinh',   'inverse hyperbolic sine',         '-Inf, Inf'
    'acosh',   'inverse hyperbolic cosine',       '1, Inf'
    'atanh',   'inverse hyperbolic tangent',      '-1, 1'
    'sqrt',    'square root',                     '0, Inf'
    'cbrt',    'real cube root',                  '-Inf, Inf'
    'expm1',   'exponential, less one,',          '-Inf, Inf'
    'log',     'natural logarithm',               '0, Inf'
    'log10',   'common logarithm',                '0, Inf'
    'log1p',   'logarithm of one plus the value', '-1, Inf'
    'erf',     'error function',                  '-Inf, Inf'
    'erfc',    'complementary error function',    '-Inf, Inf'
    'gamma',   'gamma function',                  '0, Inf'
    'gammaln', 'logarithm of the gamma function', '0, Inf'}), ...
  of_each('C = weft.map_on_host(@$1, G)', {
    'sec',   'secant'
    'csc',   'cosecant'
    'cot',   'cotangent'
    'sech',  'hyperbolic secant'
    'csch',  'hyperbolic cosecant'
    'coth',  'hyperbolic cotangent'
    'asec',  'inverse secant'
    'acsc',  'inverse cosecant'
    'acot',  'inverse cotangent'
    'asech', 'inverse hyperbolic secant'
    'acsch', 'inverse hyperbolic cosecant'
    'acoth', 'inverse hyperbolic cotangent'}), ...
  family('C = $1(G)', 'C = $1(G) $2.', 'C = $1(GrB(sparse([0.5 0; -1.25 2+1i])))', 'C = $3', {
    'ceil',     'rounds up',                     "GrB_mex('round', 'ceil', G)"
    'floor',    'rounds down',                   "GrB_mex('round', 'floor', G)"
    'round',    'rounds to the nearest integer', "GrB_mex('round', 'round', G)"
    'fix',      'rounds toward zero',            "GrB_mex('round', 'fix', G)"
    'abs',      "is each element's magnitude",   "GrB_mex('apply', 'abs', G)"
    'real',     'is the real part',              "GrB_mex('map complex', 'real', G)"
    'conj',     'is the complex conjugate',      "GrB_mex('map complex', 'conj', G)"
    'isnan',    'is true where G is NaN',        "GrB_mex('test floats', 'isnan', G)"
    'isinf',    'is true where G is infinite',   "GrB_mex('test floats', 'isinf', G)"
    'isfinite', 'is true where G is finite',     "GrB_mex('map', 'isfinite', G)"}), ...
  family('C = $1(A, B)', 'C = $1(A, B) is $2, element by element.', 'C = $1(GrB(sparse([3 0; -1 2])), 4)', ...
         "C = GrB_mex('zip', '$1', $3)", {
    'atan2', 'the angle of the point (B, A)',   'weft.floating(A), B'
    'hypot', 'sqrt(abs(A) .^ 2 + abs(B) .^ 2)', 'weft.floating(abs(A)), abs(B)'}), ...
  family('C = $1(A, B, varargin)', ...
         "C = $1(A, B, assumedtype) is the bitwise $2. | Floating-point operands count as assumedtype, by default 'uint64'.", ...
         "C = $1(GrB(sparse([5 0; 0 12]), 'uint8'), 6)", "C = weft.bitwise('$1', A, B, varargin{:})", {
    'bitand', 'and'
    'bitor',  'or'
    'bitxor', 'exclusive or'})];
end

function methods = reductions()
example = 'C = $1(GrB(sparse([1 0; -2 4])), $3)';
methods = [
  family('C = $1(varargin)', "C = $1(G), $1(G, dim) or $1(G, 'all') $2.", example, "C = GrB_mex('$1', varargin{:})", {
    'sum',  "adds the elements. | 'native' or 'double' can follow, to choose the type",       '2'
    'prod', "multiplies the elements. | 'native' or 'double' can follow, to choose the type", '2'
    'any',  'is true where some element is nonzero',                                          '2'
    'all',  'is true where every element is nonzero',                                         '2'}), ...
  family('varargout = $1(varargin)', ...
         ["C = $1(G), $1(G, [], dim) or $1(G, [], 'all') finds the $2 element, and [C, I] also its index. | " ...
          'C = $1(A, B) compares two matrices. GrB.arg$1 looks only at the entries.'], ...
         example, "varargout = GrB_mex(nargout, '$1', varargin{:})", {
    'max', 'largest',  '[], 2'
    'min', 'smallest', '[], 2'}), ...
  family('x = $1(varargin)', ...
         ["x = norm(G, p), where p is 1, 2 (the default), Inf or 'fro', or any number for a vector. | " ...
          "The host computes the 2-norm of a matrix, and Octave's norm(G, p, 'rows') and norm(G, p, 'columns')."], ...
         'x = norm(GrB(sparse([1 0; -2 4])), 1)', "x = GrB_mex('norm', varargin{:})", {'norm'})];
end

function methods = queries()
question = @(signature, statement, rows) family(signature, '$1(G) is $2.', '$1(GrB(sparse([1 0; 2 4])))', statement, rows);
methods = [
  family('varargout = $1(varargin)', '[m, n] = size(G), size(G) or size(G, dim). Beyond flintmax the sizes are int64.', ...
         'size(GrB(2^60, 3))', "varargout = GrB_mex(nargout, 'size', varargin{:})", {'size'}), ...
  question('result = $1(G, varargin)', "result = GrB_mex('$1', G)", {
    'numel', 'the number of elements, m * n, as a double'}), ...
  question('result = $1(G)', "result = GrB_mex('$1', G)", {
    'length',    'the larger dimension, or 0 if G is empty'
    'nnz',       'the number of nonzeros; see also GrB.entries'
    'nzmax',     'the number of entries, and at least 1'
    'nonzeros',  'a built-in column of the nonzero values'
    'isempty',   'true if a dimension is zero'
    'isscalar',  'true if G is 1-by-1'
    'isvector',  'true if a dimension is 1'
    'isfloat',   'true for single and double, real or complex'
    'isinteger', 'true for the integer types'
    'islogical', 'true for the logical type'
    'isreal',    'true unless the type is complex'
    'iscomplex', 'true if the type is complex'}), ...
  question('result = $1(G)', 'result = $3', {
    'ismatrix',  'always true',                                   'true'
    'isnumeric', 'always true, even for a logical G',             'true'
    'issparse',  'always true; see also GrB.isfull',              'true'
    'isdiag',    'true if every nonzero is on the main diagonal', "nnz(GrB_mex('select', 'offdiag', G, 0)) == 0"
    'istril',    'true if no nonzero is above the main diagonal', 'nnz(triu(G, 1)) == 0'
    'istriu',    'true if no nonzero is below the main diagonal', 'nnz(tril(G, -1)) == 0'}), ...
  family('tf = $1(G, varargin)', ...
         "$1(G) is true if G equals $2. $1(G, 'skew') asks about -$2, and $1(G, tol) allows a relative error.", ...
         '$1(GrB([1 2i; -2i 4]))', 'tf = weft.mirrors(G, $2, varargin{:})', {
    'issymmetric', "G.'"
    'ishermitian', "G'"})];
end

function methods = structure()
methods = [
  family('C = $1($2varargin)', 'C = $3$4', 'A = GrB(speye(2)); B = [1 2; 3 4]; dim = 2; | C = $3', ...
         "C = GrB_mex('cat', $5, varargin{:})", {
    'vertcat', '',      '[A; B]',         '', '1'
    'horzcat', '',      '[A, B]',         '', '2'
    'cat',     'dim, ', 'cat(dim, A, B)', ' is [A; B] for dim 1, and [A, B] for dim 2.', 'dim'}), ...
  family('C = $1(G, varargin)', ...
         'C = $1(G, k) keeps the entries on and $2 diagonal k. Diagonal 0, the default, is the main one.', ...
         'C = $1(GrB(magic(3)), 1)', "C = GrB_mex('triangle', '$1', G, varargin{:})", {
    'tril', 'below'
    'triu', 'above'}), ...
  family('varargout = $1(varargin)', ...
         ['[I, J, X] = find(G) lists the nonzeros by column, and I = find(G) gives their linear indices. | ' ...
          "find(G, count, side) stops after the 'first' (the default) or 'last' count. See also GrB.extracttuples."], ...
         '[I, J, X] = find(GrB([0 5; 7 0]))', "varargout = GrB_mex(nargout, 'find', varargin{:})", {'find'}), ...
  family('C = $1(varargin)', "C = $1(m, n, 'like', G) is a GrB matrix, as from GrB.$1.", "C = $1(2, 3, 'like', GrB(int8(1)))", ...
         'C = $2varargin{:})', {
    'zeros', "weft.constant(0, 'double', "
    'ones',  "weft.constant(1, 'double', "
    'false', 'weft.truth(0, '
    'true',  'weft.truth(1, '
    'eye',   'weft.identity('}), ...
  family('C = $1(varargin)', 'C = $1(G) has the pattern of G, and $2 random values. See also GrB.random.', ...
         'C = $1(GrB(speye(3)))', 'C = weft.random(varargin{:}, $3)', {
    'sprand',    'uniform',          "'uniform'"
    'sprandn',   'normal',           "'normal'"
    'sprandsym', 'symmetric normal', "'normal', 'symmetric'"})];
end

function methods = conversions()
by_host = '[varargout{1:nargout}] = weft.with_converted(@$1, @weft.$3, varargin{:})';
methods = [
  family('A = $1(G)', 'A = $1(G) is a built-in matrix: full if G has every entry, and otherwise sparse.', ...
         "A = $1(GrB(speye(2), 'int8'))", "A = GrB_mex('$1', G)", {'double'; 'logical'}), ...
  family('A = $1(G)', "A = $1(G) is a full built-in matrix. GrB(G, '$1') is a sparse one.", 'A = $1(GrB(speye(2)))', ...
         "A = $1(GrB_mex('convert', G, 'full'))", ...
         {'single'; 'int8'; 'int16'; 'int32'; 'int64'; 'uint8'; 'uint16'; 'uint32'; 'uint64'}), ...
  family('result = $1(varargin)', "$1(G, ...) is MATLAB's $1 object with the adjacency matrix G. Octave has no such class.", ...
         '$1(GrB(speye(2)))', "result = weft.matlab_graph('$1', varargin{:})", {'graph'; 'digraph'}), ...
  family('varargout = $1(varargin)', "$1(G, ...) is the host's $2, and takes the same options.", ...
         '$1(GrB(sparse([4 1 1; 1 3 0; 1 0 2])))', by_host, {
    'amd',    'approximate minimum degree ordering',           'for_ordering'
    'colamd', 'column approximate minimum degree ordering',    'for_ordering'
    'symamd', 'symmetric approximate minimum degree ordering', 'for_ordering'
    'symrcm', 'reverse Cuthill-McKee ordering',                'for_ordering'
    'dmperm', 'Dulmage-Mendelsohn permutation',                'for_ordering'
    'etree',  'elimination tree',                              'for_ordering'
    'eig',    'eigenvalue solver',                             'for_solver'}), ...
  family('varargout = $1(varargin)', '$1(...) takes GrB matrices wherever it takes built-in ones.', '$2', by_host, {
    'fprintf', "fprintf('%g\\n', GrB([1 2 3]))",      'dense'
    'sprintf', "text = sprintf('%g ', GrB([1 2 3]))", 'dense'
    'assert',  'assert(GrB(2) > 1)',                  'dense'
    'num2str', 'text = num2str(GrB(pi))',             'dense'
    'colon',   'range = 1:GrB(3)',                    'dense'})];
end
