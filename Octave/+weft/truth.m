function C = truth(value, varargin)
% weft.constant for true and false, which stay logical whatever they are to be like.
if nargin > 2 && isequal(varargin{end - 1}, 'like'), varargin(end - 1:end) = []; end
C = weft.constant(value, 'logical', varargin{:});
end
