classdef GrB
  % generate.m puts the help here.

  properties (Hidden, SetAccess = protected)
    id     % names the matrix in the gateway
    owner  % frees it with the last copy of this object
  end

  methods
    function G = GrB(varargin)
      if nargin == 2 && isequal(varargin{1}, 'adopt')
        number = varargin{2};
        G.id = number;
        G.owner = onCleanup(@() GrB_mex('free', number));
      else
        made = GrB_mex('new', varargin{:});
        G.id = made.id;
        G.owner = made.owner;
      end
    end

    function s = saveobj(G)
      s = struct(G);
    end
  end

  methods (Static)
    % generate.m declares the other static methods here.

    function G = loadobj(s)
      G = GrB(s);
    end
  end
end
