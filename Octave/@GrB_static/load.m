function G = load(file)
% G = GrB.load(file) reads a matrix from GrB.save. The file is GrB_Matrix.mat by default.
%
%   Example:
%     file = GrB.save(GrB(speye(2)), tempname);
%     G = GrB.load(file)
%     delete(file);
if nargin < 1, file = 'GrB_Matrix'; end
contents = load(weft.mat_file(file), '-mat');
if ~isfield(contents, 'GrB_blob'), weft.fail('%s was not written by GrB.save', file); end
G = GrB_mex('deserialize', contents.GrB_blob);
end
