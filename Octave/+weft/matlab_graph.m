function result = matlab_graph(name, varargin)
% One of MATLAB's graph objects.
if exist('OCTAVE_VERSION', 'builtin'), weft.fail('%s needs MATLAB''s %s class, which Octave lacks', name, name); end
result = weft.with_converted(str2func(name), @weft.for_ordering, varargin{:});
end
