function methods = family(signature, help_lines, example, statement, rows)
% A one-line method for each row of a cell array. In the other arguments, $1, $2 and so on stand for the row's cells.
% The first cell is the method's name. A | in the help or the example starts a new line.
lines = @(text, indent) sprintf([indent '%s\n'], strsplit(text, ' | '){:});
callers = dbstack(1);
methods = [];
for row = rows'
  parts = {signature, help_lines, example, statement};
  for k = numel(row):-1:1
    parts = strrep(parts, sprintf('$%d', k), row{k});
  end
  text = sprintf('function %s\n%s%%\n%%   Example:\n%s\n%% Generated from Octave/generate/%s.m.\n%s;\nend\n', parts{1}, ...
                 lines(parts{2}, '%% '), lines(parts{3}, '%%     '), strtok(callers(1).name, '>'), parts{4});
  methods = [methods, struct('name', row{1}, 'text', text)];
end
end
