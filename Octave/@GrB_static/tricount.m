function count = tricount(A, varargin)
% count = GrB.tricount(A, 'check') counts the triangles of an undirected graph. 'check' verifies that A is symmetric.
% A vector of degrees may follow, and is not needed.
%
%   Example:
%     count = GrB.tricount(ones(4))
L = tril(weft.undirected(A, varargin{cellfun('isclass', varargin, 'char')}));
n = size(L, 1);
wedges = GrB.mxm(GrB(n, n, 'int64'), L, '+.pair.int64', L, L, struct('mask', 'structural', 'in0', 'transpose'));
count = double(GrB.reduce('+', wedges));
end
