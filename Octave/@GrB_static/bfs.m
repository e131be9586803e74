function [level, parent] = bfs(A, source, varargin)
% [level, parent] = GrB.bfs(A, source) searches breadth first. Both results are rows, with a gap for a node that is not
% reached. The source has level 1, and is its own parent. Options: 'directed' (the default) or 'undirected', and
% 'check' to verify that an undirected A is symmetric.
%
%   Example:
%     [level, parent] = GrB.bfs(sparse([1 1 3], [2 3 4], 1, 5, 5), 1)
n = weft.square(A);
options = cellfun(@(option) weft.choose(option, {'directed', 'unsymmetric', 'undirected', 'symmetric', 'check'}), ...
                  varargin, 'UniformOutput', false);
if any(strcmp(options, 'check')) && any(ismember(options, {'undirected', 'symmetric'}))
  weft.undirected(A, 'check');
end
source = weft.whole(source, 'the source');
A = GrB(A, 'by row');
type = 'int32';
if n > intmax(type), type = 'int64'; end
semiring = 'any.pair.logical';
if nargout > 1, semiring = ['min.secondi1.' type]; end
present = struct('mask', 'structural');
unvisited = struct('mask', 'structural complement', 'out', 'replace');

% Handles, so that a level costs only what it visits.
[level, parent] = deal(GhB(1, n, type), GhB(1, n, type));
frontier = GrB.build(1, source, source, 1, n, '+', type);
depth = 0;
while GrB_mex('nvals', frontier) > 0
  depth = depth + 1;
  GrB_mex('GhB.assign', level, frontier, depth, present);
  if nargout > 1, GrB_mex('GhB.assign', parent, frontier, frontier, present); end
  frontier = GrB_mex('mxm', frontier, level, semiring, frontier, A, unvisited);
end
[level, parent] = deal(GrB(level), GrB(parent));
end
