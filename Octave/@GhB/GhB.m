function varargout = GhB(varargin)
% GhB: a GrB matrix as a handle, which operations can change in place.
%
%   H = GhB(A, type, format) or GhB(m, n, type, format), as for GrB
%
%   A GhB has every method of GrB, and a result is a GhB if any operand is. After K = H, both names refer to one
%   matrix; GhB(H) is a copy, and GrB(H) a copy that is a value. H(I, J) = X changes the matrix in place, and a small
%   change stays pending until an operation needs the whole matrix, or until GhB.wait(H).
%
%   With no output argument, these change their first argument:
%
%     apply apply2 assign eadd emult eunion extract kronecker mxm reduce select subassign trans vreduce
%
%   GhB.get and GhB.set read and change how a matrix is stored.
%
%   Example:
%     H = GhB(3, 3);
%     H(1, 2) = 5;
%     GhB.mxm(H, '+', '+.*', H', H)
%     H

% See GrB.m for how the static methods are reached.
persistent statics
if isnumeric(statics)
  GrB();
  class(struct('id', [], 'owner', []), 'GhB', GrB(0, 0));  % this is what makes it inherit
  superiorto('GrB');
  statics = GhB_static();
end
if nargin > 0
  varargout = {GrB_mex('GhB.new', varargin{:})};
else
  varargout = {statics};
end
end
