function list = operator_list(kind)
% The names of one kind of operator. With no output argument it prints them.
names = GrB_mex('list', kind);
if nargout > 0, list = names; else, fprintf('%s\n', names{:}); end
end
