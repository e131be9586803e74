function s = saveobj(G)
% Called by save. Octave 7 takes the names of the fields from here but their values from the object itself, so the
% matrix travels as a name. Its MAT-file writer would make a file that cannot be read; the handle makes it refuse.
blob = GrB_mex('serialize', G, 0)';
digits = 'a':'p';
s = struct(reshape(digits([bitshift(blob, -4); bitand(blob, 15)] + 1), 1, []), @GrB);
end
