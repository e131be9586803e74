function tf = isbanded(G, lower, upper)
% isbanded(G, lower, upper) is true if the nonzeros lie within that many diagonals below and above the main one.
%
%   Example:
%     isbanded(GrB(sparse([1 0; 2 4])), 1, 0)
tf = nnz(tril(G, -1 - int64(lower))) == 0 && nnz(triu(G, int64(upper) + 1)) == 0;
end
