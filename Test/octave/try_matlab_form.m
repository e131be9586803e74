function try_matlab_form(folder)
% Runs the classdef classes and the MEX gateway, as far as Octave can, and checks what the MEX file needs at load time.
addpath(folder);
gateway = fullfile(folder, 'GrB_mex.mex');
[status, needs] = system(sprintf('readelf --dynamic "%s" && ldd "%s"', gateway, gateway));
assert(status == 0 && ~isempty(regexp(needs, 'R(UN)?PATH.*\[\$ORIGIN\]', 'once')));
assert(isempty(regexp(needs, 'libstdc\+\+|libweft', 'once')));
% Octave 7 cannot run the other tests on a classdef: it has no subsindex there, and misreads GrB(H) and feval('GrB.f').
run_tests({'elementwise', 'forms', 'matrices'});

H = GhB(2, 2);
alias = H;
alias(1, 2) = 3;
GhB.mxm(H, '+', '+.*', H', H);
assert(isa(H * 2, 'GhB') && isequal(alias, [0 3; 0 9]));
clear H alias
assert(GrB_mex('objects'), 0);
end
