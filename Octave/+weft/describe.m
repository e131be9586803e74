function describe(kind, name, type)
% Prints an operator, or with no name the help that lists its kind.
if nargin < 3, type = 'double'; end
if nargin < 2, help(['GrB.' kind 'info']); else, GrB_mex('describe', kind, name, type); end
end
