function A = after(A, statement)
% A, once a statement has changed it.
eval([statement ';']);
end
