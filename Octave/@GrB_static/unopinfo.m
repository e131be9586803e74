function unopinfo(varargin)
% GrB.unopinfo(op, type) describes a unary operator. A name can end in a type, as 'abs.int8' does.
%
%   any type         identity 1 - minv abs
%   not complex      ~
%   floating point   sqrt exp pow2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh
%                    atanh sign ceil floor round fix isinf isnan isfinite
%   single, double   cbrt erf erfc gamma gammaln frexpx frexpe
%   complex          conj real imag angle
%   integers         bitcmp
%   positions        i0 i1 j0 j1
%
%   Example:
%     GrB.unopinfo('sqrt')
weft.describe('unop', varargin{:});
end
