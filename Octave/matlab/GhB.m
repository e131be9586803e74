classdef (InferiorClasses = {?GrB}) GhB < GrB
  % generate.m puts the help here.

  % Copies share one id, and the gateway changes the matrix behind it, so this need not inherit from handle.
  methods
    function H = GhB(varargin)
      H = H@GrB(varargin{:});
    end
  end

  methods (Static)
    % generate.m declares the other static methods here.

    function H = loadobj(s)
      H = GhB(s);
    end
  end
end
