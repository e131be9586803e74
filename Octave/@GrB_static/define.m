function define(name, code, varargin)
% GrB.define(name, code) or GrB.define(name, code, identity)
%
%   Defines an operator in C. Its name then works wherever a built-in operator's does, and it is compiled when first
%   used. With an identity it is also a monoid, so it can be either half of a semiring. The code is one of:
%
%     an expression in x and y      'x > y ? x - y : y - x'
%     statements that set z         'z = x; while (z > y) z /= 2;'
%     a function called name        'void name(bool* z, const float* x, const float* y) { *z = *x < *y; }'
%
%   In the first two forms x, y and z have the type of the operation. GrB.apply passes only x. GrB.select passes the
%   entry as x, its scalar as y, and the row and column as i and j.
%
%   Example:
%     GrB.define('either', 'x + y - x * y', 0);
%     P = GrB([0.5 0.5; 0.1 0.9]);
%     C = GrB.mxm(P, 'either.*', P)
if nargin < 2 || nargin > 3 || ~isvarname(name) || ~ischar(code)
  weft.fail('usage: GrB.define(name, code, identity), where the name is a valid variable name');
end
parameters = regexp(code, ['void\s+' name '\s*\(([^)]*)\)'], 'tokens', 'once');
if isempty(parameters)
  GrB_mex('define', name, code, '', varargin{:});
else
  types = regexprep(parameters{1}, '\<const\>|\*[^,]*|\s', '');
  GrB_mex('define', name, code, regexprep(types, '\<float\>', 'single'), varargin{:});
end
end
