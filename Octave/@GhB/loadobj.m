function H = loadobj(saved)
% Called by load. Each GhB that was saved comes back as a matrix of its own.
H = GhB(weft.saved_matrix(saved));
end
