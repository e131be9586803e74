function value = get(H, property)
% value = GhB.get(H, property), or get(H, property), tells how a matrix is stored:
%
%   'format'                     its form and orientation, such as 'sparse by col'
%   'iso'                        true if one stored value serves all entries
%   'offset', 'row', 'column'    the bits in each kind of index, 32 or 64
%
%   Example:
%     GhB.get(GhB(speye(9)), 'format')
value = GrB_mex('get', H, property);
end
