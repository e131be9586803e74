function install_and_test(archive)
% Installs the package in a scratch prefix, runs every test on it, and uninstalls it.
prefix = tempname;
mkdir(prefix);
confirm_recursive_rmdir(false);
cleanup = onCleanup(@() rmdir(prefix, 's'));
pkg('prefix', prefix, prefix);
pkg('local_list', fullfile(prefix, 'packages'));
pkg('install', '-local', archive);
pkg('load', 'weft');
assert(strncmp(which('GrB_mex'), prefix, numel(prefix)));
assert(lastwarn, '');
run_tests();
pkg('unload', 'weft');
pkg('uninstall', '-local', 'weft');
assert(isempty(glob(fullfile(prefix, 'weft*'))));
end
