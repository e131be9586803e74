function result = nonz(A, varargin)
% GrB.nonz(A, ...) is GrB.entries(A, ...) of the nonzeros. GrB.nonz(A, ..., id) leaves out id instead of zero.
%
%   Example:
%     GrB.nonz([1 0; 2 4], 'col', 'degree')
options = cellfun('isclass', varargin, 'char');
result = GrB.entries(GrB.prune(A, varargin{~options}), varargin{options});
end
