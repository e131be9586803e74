function file = mat_file(file)
% A file name that has an extension, and that save cannot take for an option.
if ~ischar(file) || isempty(file), weft.fail('a file name must be a string'); end
[~, ~, extension] = fileparts(file);
if isempty(extension), file = [file '.mat']; end
if file(1) == '-', file = fullfile('.', file); end
end
