function test_files()
% Saving and loading, and the files that released versions wrote.
scratch = tempname;
mkdir(scratch);
previous = cd(scratch);
unwind_protect
  round_trips();
  default_names();
  released_files();
unwind_protect_cleanup
  cd(previous);
  confirm_recursive_rmdir(false, 'local');
  rmdir(scratch, 's');
end_unwind_protect
end

function tf = alike(G, H)
tf = strcmp(class(G), class(H)) && isequal(G, H) && strcmp(GrB.type(G), GrB.type(H)) && strcmp(GrB.format(G), GrB.format(H));
end

function round_trips()
edited = GhB(speye(40));
edited(1, 2) = 3;
kept = {GrB(sprand(60, 60, 0.3) * 1i), GrB.build(2^60, 3, int8(-5)), GrB(0, 0), GrB(speye(2), 'logical', 'by row'), ...
        GrB(magic(3))', edited};
first = kept{1};
for option = {'-hdf5', '-zip', '-binary', '-text'}
  save(option{1}, ['all' option{1}], 'kept', 'first');
  loaded = load(['all' option{1}]);
  verify(alike(loaded.first, first) && all(cellfun(@alike, loaded.kept, kept)), option{1});
end
text = in_new_process('load all-text; clear -f; H = kept{6}; H(2, 1) = 1; disp([nnz(kept{4}), nnz(kept{6} + 0 * first(1))])');
verify(isequal(str2num(text), [2 42]), 'a new process gave %s', text);
refuses(@() evalc('after(GrB(1), ''save -v7 all.mat A'')'), 'MAT file');
for G = kept(1:5)
  verify(alike(GrB.load(GrB.save(G{1}, 'one')), G{1}));
  for method = {{}, {'none'}, {'lz4'}, {'lz4hc', 4}, {'zstd', 9}}
    verify(alike(GrB.deserialize(GrB.serialize(G{1}, method{1}{:})), G{1}));
  end
end
verify(alike(GhB.load(GhB.save(edited, 'one')), edited));
end

function default_names()
roads = GrB([1 2]);
verify(strcmp(GrB.save(roads), 'roads.mat') && isequal(GrB.load('roads'), GrB.load, roads));
roads(1) = 3;
verify(strcmp(GrB.save(roads), 'roads.mat') && isequal(GrB.load('roads'), [3 2]));
verify(strcmp(GrB.save(2 * roads), 'GrB_Matrix.mat') && isequal(GrB.load, [6 4]));
rails = 5;
save rails.mat rails
verify(strcmp(GrB.save(rails), 'GrB_Matrix.mat') && isequal(load('rails.mat'), struct('rails', 5)));
end

% released/write_files.m made these.
function released_files()
folder = fullfile(fileparts(mfilename('fullpath')), 'released');
previous = addpath(folder);
wanted = saved_matrices();
path(previous);
for name = {'text', 'binary', 'zip', 'hdf5'}
  loaded = load(fullfile(folder, [name{1} '.mat']));
  verify(all(cellfun(@alike, loaded.matrices, wanted)) && alike(loaded.holder.inner, wanted{1}), name{1});
end
verify(alike(GrB(load(fullfile(folder, 'struct.mat')).plain), wanted{1}));
verify(alike(GrB.load(fullfile(folder, 'static.mat')), wanted{1}));
end
