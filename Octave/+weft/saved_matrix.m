function G = saved_matrix(saved)
% The matrix that @GrB/saveobj.m has written as the name of a field.
names = fieldnames(builtin('struct', saved));
halves = uint8(names{1}) - 'a';
G = GrB_mex('deserialize', 16 * halves(1:2:end) + halves(2:2:end));
end
