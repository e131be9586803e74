function C = identity(varargin)
% An identity matrix, from a shape and perhaps a type.
[m, n, type] = weft.shape_and_type('double', varargin{:});
C = GrB_mex('resize', diag(weft.constant(1, type, min(m, n), 1)), m, n);
end
