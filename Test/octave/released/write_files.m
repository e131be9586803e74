function write_files()
% Writes the files of this folder into the current one. Those here come from the class of commit fd0b6c4.
matrices = saved_matrices();
holder = struct('inner', matrices{1});
for name = {'text', 'binary', 'zip', 'hdf5'}
  save_header_format_string('# Saved by Octave', 'local');
  save(['-' name{1}], [name{1} '.mat'], 'matrices', 'holder');
end
plain = struct(matrices{1});
save('-v7', 'struct.mat', 'plain');
GrB.save(matrices{1}, 'static.mat');
end
