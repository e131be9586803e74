function result = entries(A, varargin)
% GrB.entries(A) counts the entries, zeros included. GrB.entries(A, 'list') gives their distinct values.
% GrB.entries(A, 'row') counts the rows that have entries; with 'list' it names them, and with 'degree' it counts the
% entries in each. 'col' does the same for columns.
%
%   Example:
%     GrB.entries(sparse([1 0; 2 4]), 'row', 'degree')
[scope, kind] = deal('all', 'count');
for k = 1:numel(varargin)
  option = weft.choose(varargin{k}, {'all', 'row', 'col', 'column', 'count', 'list', 'degree'});
  if any(strcmp(option, {'count', 'list', 'degree'})), kind = option; else, scope = option; end
end
if ~strcmp(scope, 'all')
  result = GrB_mex('degrees', A, 1 + strcmp(scope, 'row'));
  if strcmp(kind, 'count'), result = GrB_mex('nvals', result); end
  if strcmp(kind, 'list'), result = GrB_mex('extracttuples', result); end
elseif strcmp(kind, 'count')
  result = GrB_mex('nvals', A);
elseif strcmp(kind, 'list')
  result = unique(GrB_mex('values', A));
else
  weft.fail('''degree'' needs ''row'' or ''col''');
end
end
