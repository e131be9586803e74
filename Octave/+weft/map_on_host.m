function C = map_on_host(f, G)
% The host's function F of each element, computed from the values of the entries.
G = weft.floating(G);
if f(0) ~= 0, G = GrB_mex('densify', G); end
C = GrB_mex('revalue', G, f(GrB_mex('values', G)));
end
