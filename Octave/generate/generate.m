function generate(folder, release, host)
% Assembles the GrB and GhB classes in FOLDER, for HOST 'octave' or 'matlab'.
%
% The source folders are copied as they are. To them it adds the methods that are one line each, from the tables in
% this folder, and what each host needs in order to find the static methods.

source = fileparts(fileparts(mfilename('fullpath')));
values = [read_methods(source, '@GrB'), instance_families()];
statics = [read_methods(source, '@GrB_static'), static_families(release)];
[handles, handle_statics] = handle_families(values, statics);
handles = [read_methods(source, '@GhB'), handles];
handle_statics = [read_methods(source, '@GhB_static'), handle_statics];

write_methods(folder, '+weft', read_methods(source, '+weft'));
if strcmp(host, 'matlab')
  write(folder, 'GrB_mex.m', sprintf('%% The gateway behind the GrB class. It is internal: see help GrB.\n'));
  write_classdef(source, folder, 'GrB', values, statics);
  write_classdef(source, folder, 'GhB', handles, handle_statics);
else
  write_old_style(folder, 'GrB', values, statics);
  write_old_style(folder, 'GhB', handles, handle_statics);
end
end

function write_old_style(folder, class_name, methods, statics)
holder = [class_name '_static'];
write_methods(folder, ['@' class_name], methods);
write_methods(folder, ['@' holder], statics);
write(fullfile(folder, ['@' holder]), [holder '.m'], ...
      sprintf('classdef %s\n  methods (Static)\n%s  end\nend\n', holder, declarations(statics)));

% Octave finds the help for GrB.name only in a package of that name, and warns if one there shares a built-in's name.
for f = statics(cellfun(@(name) ~exist(name, 'builtin'), {statics.name}))
  write(fullfile(folder, ['+' class_name]), [f.name '.m'], ...
        sprintf('function varargout = %s(varargin)\n%s[varargout{1:nargout}] = %s.%s(varargin{:});\nend\n', ...
                f.name, help_of(f), holder, f.name));
end
end

% There a static method also serves as the instance method of its name.
function write_classdef(source, folder, class_name, methods, statics)
constructor = methods(strcmp({methods.name}, class_name));
text = fileread(fullfile(source, 'matlab', [class_name '.m']));
text = strrep(text, sprintf('  %% generate.m puts the help here.\n'), help_of(constructor));
text = strrep(text, sprintf('    %% generate.m declares the other static methods here.\n'), declarations(statics));
replaced = ismember({methods.name}, [{class_name, 'saveobj', 'loadobj'}, {statics.name}]);
write_methods(folder, ['@' class_name], [methods(~replaced), statics]);
write(fullfile(folder, ['@' class_name]), [class_name '.m'], text);
end

function text = declarations(methods)
signatures = regexp({methods.text}, '(?<=^function )[^\n]*', 'match', 'once');
text = sprintf('    %s\n', signatures{:});
end

function methods = read_methods(source, part)
methods = [];
for file = dir(fullfile(source, part, '*.m'))'
  methods = [methods, struct('name', file.name(1:end - 2), 'text', fileread(fullfile(source, part, file.name)))];
end
end

function write_methods(folder, part, methods)
if numel(unique({methods.name})) < numel(methods), error('a method of %s is defined twice', part); end
for f = methods
  write(fullfile(folder, part), [f.name '.m'], f.text);
end
end

function write(folder, name, text)
if ~isfolder(folder), mkdir(folder); end
file = fopen(fullfile(folder, name), 'w');
if file < 0 || fwrite(file, text) ~= numel(text) || fclose(file) ~= 0
  error('cannot write %s', fullfile(folder, name));
end
end
