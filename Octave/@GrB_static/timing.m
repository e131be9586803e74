function timing(varargin)
% GrB.timing reads internal timers of SuiteSparse:GraphBLAS, which Weft does not have. GrB.burble times each kernel.
weft.fail('Weft has no internal timers; GrB.burble(true) prints the time of each kernel');
end
