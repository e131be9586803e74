function file = save(G, file)
% file = GrB.save(G, file) writes one matrix to a MAT-file, for GrB.load.
% GrB.save(G) writes GrB_Matrix.mat, which GrB.load reads by default. If G is a variable, it also writes a file of that
% name and returns that, unless such a file exists and is not from GrB.save.
%
%   Example:
%     file = GrB.save(GrB(speye(2)), tempname);
%     delete(file);
contents = struct('GrB_blob', GrB.serialize(G));
if nargin > 1
  files = {weft.mat_file(file)};
else
  files = {'GrB_Matrix.mat'};
  name = inputname(1, true);
  if isvarname(name) && may_replace([name '.mat']), files{2} = [name '.mat']; end
end
for k = 1:numel(files)
  file = files{k};
  save(file, '-v6', '-struct', 'contents');
end
end

function tf = may_replace(file)
try
  tf = ~isfile(file) || isequal(who('-file', file), {'GrB_blob'});
catch
  tf = false;
end
end
