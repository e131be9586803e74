function C = random(varargin)
% C = GrB.random(m, n, density) has about m * n * density random entries, or all of them if density is Inf.
% C = GrB.random(A) has the pattern of A. The values come from rand or randn. Options can follow:
%
%   'uniform' (the default) or 'normal'
%   'range', [low high]            scales the values, and gives C the type of that vector
%   'symmetric' or 'hermitian'     mirrors the lower triangle; the sizes are then (n, density)
%
%   Example:
%     C = GrB.random(4, 5, 0.5, 'range', int8([1 9]))
C = weft.random(varargin{:});
end
