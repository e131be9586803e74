function C = num2cell(G, dims)
% C = num2cell(G) has a cell for each element. num2cell(G, 1) has one for each column, and num2cell(G, 2) for each row.
%
%   Example:
%     C = num2cell(GrB(magic(3)), 1);
if nargin < 2, dims = []; end
sizes = {size(G, 1), size(G, 2)};
for dim = setdiff(1:2, weft.dense(dims))
  sizes{dim} = ones(1, sizes{dim});
end
C = mat2cell(G, sizes{:});
end
