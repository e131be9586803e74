function C = full(G, type, fill)
% C = full(G, type, fill) is a GrB matrix with every entry present. Gaps get fill, by default zero.
% For a built-in matrix, use full(double(G)).
%
%   Example:
%     C = full(GrB(speye(2)), 'single', Inf)
if nargin < 2, type = GrB_mex('type', G); end
if nargin < 3, fill = 0; end
C = GrB_mex('densify', GrB(G, type, 'hypersparse/sparse/bitmap/full'), fill);
end
