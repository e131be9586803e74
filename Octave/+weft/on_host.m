function varargout = on_host(name, varargin)
% Lets the host's function compute a result, and makes a GrB matrix of it.
list = weft.all_on_host(varargin, @weft.host);
if any(cellfun(@(A) isa(A, 'single') || isinteger(A), list))
  list = weft.all_on_host(list, @weft.dense);
end
[varargout{1:max(nargout, 1)}] = feval(name, list{:});
varargout{1} = GrB(varargout{1});
end
