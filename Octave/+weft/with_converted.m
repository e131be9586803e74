function varargout = with_converted(f, convert, varargin)
% Calls one of the host's functions, once CONVERT has made built-in values of the arguments.
list = weft.all_on_host(varargin, convert);
varargout = {};
[varargout{1:nargout}] = f(list{:});
end
