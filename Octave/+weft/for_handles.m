function varargout = for_handles(f, varargin)
% Calls a function of GrB matrices with GhB ones, and gives new GhB matrices for its results.
operands = GrB_mex('as values', varargin);
[results{1:max(nargout, 1)}] = f(operands{:});
varargout = GrB_mex('as handles', results);
end
