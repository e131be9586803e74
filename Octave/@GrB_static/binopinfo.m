function binopinfo(varargin)
% GrB.binopinfo(op, type) describes a binary operator. A name can end in a type, as '+.double' does.
%
%   any type         1st 2nd pair any + - rminus * / \ pow == ~= iseq isne
%   not complex      min max < <= > >= islt isle isgt isge | & xor
%   logical          xnor
%   single, double   atan2 hypot fmod remainder copysign cmplx pow2
%   integers         bitand bitor bitxor bitxnor bitget bitset bitclr bitshift
%   positions        firsti0 firsti1 firstj0 firstj1 secondi0 secondi1 secondj0 secondj1
%   in GrB.apply2    tril triu diag offdiag diagindex rowindex rowle rowgt colindex colle colgt
%
%   The last row takes an entry's position, counted from 1, and a scalar. GrB.binops lists every operator and type.
%
%   Example:
%     GrB.binopinfo('<', 'int8')
weft.describe('binop', varargin{:});
end
