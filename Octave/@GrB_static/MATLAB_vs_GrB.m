function MATLAB_vs_GrB()
% How a GrB matrix differs from a built-in one:
%
%   - An entry can be zero. Arithmetic keeps such entries, and GrB.prune drops them.
%   - A missing entry times Inf or NaN stays missing.
%   - Two types combine as GrB.optype says: an integer and a double give a double, and two logicals give a logical.
%   - Integers wrap around, and integer division and GrB(A, type) round toward zero.
%   - A complex matrix stays complex when its imaginary parts are all zero.
%   - An assignment keeps the type of its left side.
%
%   The manual, docs/octave.md, lists the smaller differences too.
%
%   Example:
%     GrB.MATLAB_vs_GrB
help('GrB.MATLAB_vs_GrB');
end
