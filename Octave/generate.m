function generate(folder, release, host)
% Writes the GrB class into FOLDER, for HOST 'octave' or 'matlab'.
%
% A .m.in file holds several functions, and each becomes a file of its own. A function that is followed by rows of
% the form "| a | b" is a family: it is written once for each row, with $1, $2 and so on replaced by the row's cells.

here = fileparts(mfilename('fullpath'));
read = @(part) functions_in(fullfile(here, part), release);
statics = read('static');
instance = read('instance');
write_all(fullfile(folder, '+weft'), read('helpers'));
write_all(fullfile(folder, '@GrB'), instance);
write(folder, 'GrB_mex.m', sprintf('%% The gateway behind the GrB class. It is internal: see help GrB.\n'));
manual = fileread(fullfile(here, 'class', 'help.m.in'));
declarations = sprintf('    %s\n', statics.signature);

if strcmp(host, 'matlab')
  write_all(fullfile(folder, '@GrB'), statics);
  text = fileread(fullfile(here, 'class', 'matlab.m.in'));
  write(fullfile(folder, '@GrB'), 'GrB.m', strrep(strrep(text, '$help', manual), '$statics', declarations));
  return
end

methods = functions_in(fullfile(here, 'class'), release, 'octave.m.in');
methods(1).text = strrep(methods(1).text, '$help', manual);
write_all(fullfile(folder, '@GrB'), methods);
write_all(fullfile(folder, '@GrB_static'), statics);
write(fullfile(folder, '@GrB_static'), 'GrB_static.m', ...
      sprintf('classdef GrB_static\n  methods (Static)\n%s  end\nend\n', declarations));

% Octave finds the help for GrB.name only in a package of that name, and warns if one there shares a built-in's name.
for f = statics(cellfun(@(name) ~exist(name, 'builtin'), {statics.name}))
  write(fullfile(folder, '+GrB'), [f.name '.m'], ...
        sprintf('function varargout = %s(varargin)\n%s[varargout{1:nargout}] = GrB_static.%s(varargin{:});\nend\n', ...
                f.name, regexp(f.text, '(^%[^\n]*\n)+', 'match', 'once', 'lineanchors'), f.name));
end
end

function result = functions_in(folder, release, pattern)
if nargin < 3, pattern = '*.m.in'; end
result = struct('name', {}, 'signature', {}, 'text', {});
for file = dir(fullfile(folder, pattern))'
  source = strrep(fileread(fullfile(folder, file.name)), '$release', release);
  starts = [regexp(source, '^function ', 'lineanchors'), numel(source) + 1];
  for k = 1:numel(starts) - 1
    block = source(starts(k):starts(k + 1) - 1);
    rows = regexp(block, '^\|[^\n]*', 'match', 'lineanchors');
    if isempty(rows), rows = {''}; end
    for row = rows
      text = block(1:max(regexp(block, '^end\n', 'end', 'lineanchors')));
      cells = strtrim(regexp(row{1}(2:end), ' \| ', 'split'));
      for c = 1:numel(cells)
        text = strrep(text, sprintf('$%d', c), cells{c});
      end
      signature = regexp(text, '(?<=^function )[^\n]*', 'match', 'once');
      name = regexp(signature, '\w+(?=\()', 'match', 'once');
      result(end + 1) = struct('name', name, 'signature', signature, 'text', text);
    end
  end
end
end

function write_all(folder, list)
for f = list
  write(folder, [f.name '.m'], f.text);
end
end

function write(folder, name, text)
if ~isfolder(folder), mkdir(folder); end
file = fopen(fullfile(folder, name), 'w');
if file < 0 || fwrite(file, text) ~= numel(text) || fclose(file) ~= 0
  error('cannot write %s', fullfile(folder, name));
end
end
