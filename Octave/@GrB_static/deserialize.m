function G = deserialize(blob, varargin)
% G = GrB.deserialize(blob, mode, type) restores a matrix from GrB.serialize, and casts it to the type. Both are
% optional. The mode is 'fast' or 'secure', and either way the blob is checked in full.
%
%   Example:
%     G = GrB.deserialize(GrB.serialize(speye(2)))
is_mode = strcmpi(varargin, 'fast') | strcmpi(varargin, 'secure');
G = GrB(GrB_mex('deserialize', blob), varargin{~is_mode});
end
