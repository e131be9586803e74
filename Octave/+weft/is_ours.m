function tf = is_ours(A)
% Whether A is a GrB or a GhB. This is quicker than their isa method.
tf = any(strcmp(class(A), {'GrB', 'GhB'}));
end
