function C = constant(value, type, varargin)
% A matrix that is all VALUE, 0 or 1, from a shape and perhaps a type. TYPE is the default.
[m, n, type] = weft.shape_and_type(type, varargin{:});
if value == 0, C = GrB(m, n, type); else, C = GrB_mex('fill', GrB(value, type), m, n); end
end
