function [r, stats] = pagerank(A, options)
% [r, stats] = GrB.pagerank(A, options) is the PageRank of each node, as a column that sums to 1. The options are a
% struct with any of: tol (1e-4), maxit (100), damp (0.85), weighted (false) and type ('double', or 'single').
% stats has the iterations as iter, and the seconds as tinit and trank.
%
%   Example:
%     r = GrB.pagerank(sparse([1 2 3], [2 3 2], 1, 3, 3))
timer = tic;
o = struct('tol', 1e-4, 'maxit', 100, 'damp', 0.85, 'weighted', false, 'type', 'double');
if nargin > 1
  for name = fieldnames(options)'
    o.(weft.choose(name{1}, fieldnames(o)')) = options.(name{1});
  end
end
n = weft.square(A);
A = GrB(A, weft.choose(o.type, {'double', 'single'}));
if ~o.weighted, A = spones(A); end
out = GrB.prune(GrB.vreduce('+', A));
sinks = GrB.prune(~out);
share = GrB.apply2(cast(o.damp, o.type), '/', out);
r = GrB.ones(n, 1, o.type) * cast(1 / n, o.type);
stats = struct('tinit', toc(timer), 'trank', 0, 'iter', 0);
while stats.iter < o.maxit
  stats.iter = stats.iter + 1;
  previous = r;
  everywhere = (1 - o.damp + o.damp * double(GrB.reduce('+', r .* sinks))) / n;
  r = GrB.mxm(GrB.assign(r, everywhere), '+', '+.*', A, r .* share, struct('in0', 'transpose'));
  if double(GrB.reduce('max', abs(r - previous))) < o.tol, break, end
end
stats.trank = toc(timer) - stats.tinit;
end
