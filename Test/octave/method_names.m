function names = method_names(class_name)
% The files in the folder of a class.
files = dir(fullfile(fileparts(which('GrB_mex')), ['@' class_name], '*.m'));
names = regexprep({files.name}, '\.m$', '');
end
