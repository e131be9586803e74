function set(H, property, value)
% GhB.set(H, property, value), or set(H, property, value), changes in place how a GhB is stored. GhB.get lists the
% properties. 'iso' can become true only if the values are equal, and all indices have the widest width asked for.
%
%   Example:
%     H = GhB(speye(9));
%     GhB.set(H, 'format', 'bitmap by row')
GrB_mex('set', H, property, value);
end
