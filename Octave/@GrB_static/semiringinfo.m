function semiringinfo(varargin)
% GrB.semiringinfo(semiring, type) describes a semiring, which is written 'add.multiply' or 'add.multiply.type'.
% add is any monoid, and multiply any binary operator. The type is that of multiply's inputs.
%
%   Example:
%     GrB.semiringinfo('min.+.double')
weft.describe('semiring', varargin{:});
end
