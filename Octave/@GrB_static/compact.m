function [C, I, J] = compact(A, id, option)
% [C, I, J] = GrB.compact(A, id, 'symmetric') drops the rows and columns with no entries, so that C = A(I, J).
% Entries equal to id are dropped first, unless id is [] or left out. With 'symmetric', I and J are the same.
%
%   Example:
%     [C, I, J] = GrB.compact(GrB.build([5 1e12], [7 7], [1 2]))
if nargin == 2 && ischar(id), [id, option] = deal([], id); end
if nargin > 1 && ~isempty(id), A = GrB.prune(A, id); end
I = GrB.entries(A, 'row', 'list');
J = GrB.entries(A, 'col', 'list');
if exist('option', 'var')
  weft.choose(option, {'symmetric'});
  weft.square(A);
  [I, J] = deal(unique([I; J]));
end
C = GrB.extract(A, {I}, {J});
end
