function C = map_within(f, op, G, low, high)
% The function F of each element. The engine's OP computes it if all are real, and lie from LOW to HIGH.
C = GrB_mex('map', op, G, low, high);
if ~isobject(C), C = weft.map_on_host(f, G); end
end
