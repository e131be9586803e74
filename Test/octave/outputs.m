function results = outputs(count, f, varargin)
% The first COUNT outputs of f, in a cell array.
results = cell(1, count);
[results{:}] = f(varargin{:});
end
