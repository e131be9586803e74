function C = declined(command, varargin)
% Computes, with the host's own functions, what a command of the gateway has declined to. The arguments are the gateway's.
if isnumeric(command)
  C = {weft.declined(varargin{:})};
  return
elseif strncmp(command, 'GhB.', 4)
  C = weft.for_handles(@weft.declined, command(5:end), varargin{:});
  return
end
switch command
  case 'compare', C = order_complex(varargin{:});
  case {'max', 'min'}, C = order_complex(command, varargin{:});
  case 'map', C = weft.map_on_host(str2func(varargin{1}), varargin{2});
  case 'cat', C = join_cells(varargin{1}, varargin(2:end));
  case 'type or class', C = class(varargin{1});
  case 'solve', C = weft.on_host(varargin{:});
  case 'norm', C = other_norm(varargin{:});
end
end

function C = order_complex(name, A, B)
% The host's sparse matrices do not broadcast, and its complex values go with no integer.
[A, B] = deal(weft.floating(A), weft.floating(B));
broadcasts = ~isscalar(A) && ~isscalar(B) && ~isequal(size(A), size(B));
if broadcasts || isscalar(A), A = weft.dense(A); end
if broadcasts || isscalar(B), B = weft.dense(B); end
C = weft.on_host(name, A, B);
end

function C = join_cells(dim, parts)
loose = ~cellfun('isclass', parts, 'cell');
parts(loose) = num2cell(parts(loose));
C = cat(weft.dense(dim), parts{:});
end

function x = other_norm(G, p, varargin)
if nargin < 2, p = 2; end
[G, p] = deal(weft.floating(G), weft.dense(p));
if strcmpi(p, 'inf'), p = Inf; end
if strcmpi(p, '-inf'), p = -Inf; end
if nargin > 2 || (ischar(p) && ~strcmp(p, 'fro'))
  x = norm(weft.host(G), p, varargin{:});
elseif isempty(G)
  x = 0;
elseif isvector(G) || strcmp(p, 'fro')
  x = norm([GrB_mex('values', G); zeros(double(~GrB_mex('isfull', G)), 1)], p);
elseif isequal(p, 1) || isequal(p, Inf)
  x = norm([GrB_mex('values', sum(abs(G), 1 + isinf(p))); 0], Inf);
else
  x = norm(weft.dense(G), p);
end
end
