function s = saveobj(H)
% Called by save, which does not look among inherited methods.
s = saveobj(GrB(H));
end
