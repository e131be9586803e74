function G = loadobj(saved)
% Called by load.
G = weft.saved_matrix(saved);
end
