function text = in_new_process(code)
% What CODE prints in another Octave. There, each kernel is compiled before it runs.
[status, text] = system(sprintf('WEFT_COMPILE=now "%s" -qfH --path "%s" --eval "%s"', ...
                                fullfile(OCTAVE_HOME, 'bin', 'octave-cli'), fileparts(which('GrB_mex')), code));
verify(status == 0, 'a new process ended with %d', status);
end
