function chosen = mis(A, varargin)
% chosen = GrB.mis(A, 'check') is a random maximal independent set of an undirected graph, as a logical column.
% 'check' verifies that A is symmetric, with a zero diagonal.
%
%   Example:
%     chosen = GrB.mis(sparse([0 1 0; 1 0 1; 0 1 0]))
A = weft.simple_graph(A, varargin{:});
n = size(A, 1);
[chosen, none] = deal(GrB(n, 1, 'logical'));
candidates = GrB.true(n, 1);
% Luby's method: a node joins when its random rank beats those of all its remaining neighbours.
while GrB.entries(candidates) > 0
  rank = GrB_mex('revalue', candidates, randperm(GrB.entries(candidates)));
  rival = GrB.mxm(GrB(n, 1), candidates, 'max.2nd', A, rank);
  winners = GrB.prune(rank > rival);
  chosen = chosen | winners;
  decided = winners | GrB.mxm(A, 'any.pair', winners);
  candidates = GrB.assign(none, decided, candidates, struct('mask', 'complement'));
end
end
