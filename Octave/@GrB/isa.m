function tf = isa(G, name)
% isa(G, name) is true for 'GrB', 'numeric', the type of G, and 'float' or 'integer' where those apply.
% For a GhB it is also true for 'GhB' and 'handle'.
%
%   Example:
%     isa(GrB(int8(5)), 'integer')
type = GrB_mex('type', G);
names = {'GrB', 'numeric', type};
if strcmp(class(G), 'GhB'), names = [names, {'GhB', 'handle'}]; end
if ~any(strcmp(name, names)) || iscell(name)
  if isfloat(G), names = [names, {'float', strtok(type)}]; end
  if isinteger(G), names{end + 1} = 'integer'; end
end
if iscell(name), tf = ismember(name, names); else, tf = any(strcmp(name, names)); end
end
