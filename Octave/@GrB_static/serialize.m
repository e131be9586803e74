function blob = serialize(G, method, level)
% blob = GrB.serialize(G, method, level) packs a matrix into a uint8 column, for GrB.deserialize. The method is
% 'zstd' (the default; levels 1 to 19), 'lz4', 'lz4hc' (levels 1 to 9) or 'none'.
%
%   Example:
%     blob = GrB.serialize(speye(100), 'lz4');
codes = struct('default', 3000, 'zstd', 3000, 'lz4', 1000, 'lz4hc', 2000, 'none', -1);
if nargin < 2, method = 'zstd'; end
code = codes.(weft.choose(method, fieldnames(codes)'));
if nargin > 2 && code >= 2000, code = code + min(max(weft.whole(level, 'a level'), 0), 99); end
blob = GrB_mex('serialize', G, code);
end
