function fail(varargin)
% Raises an error, from the arguments of sprintf.
error('GrB:error', 'GrB: %s', sprintf(varargin{:}));
end
