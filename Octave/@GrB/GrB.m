function varargout = GrB(varargin)
% GrB: a sparse matrix of any numeric type, with algebra over any semiring.
%
%   G = GrB(A)                    a copy of a built-in, GrB or GhB matrix
%   G = GrB(m, n)                 m-by-n with no entries; a dimension can be up to 2^60
%   G = GrB(..., type, format)    either or both
%
%   type: 'double', 'single', 'logical', 'int8' to 'int64', 'uint8' to 'uint64', 'double complex', 'single complex'
%   format: 'by row' or 'by col', perhaps after the forms allowed, as in 'sparse/hypersparse by row'
%
%   A GrB is a value: changing a copy leaves the original alone. GhB is the same matrix as a handle.
%
%   The usual operators, indexing and functions work, and methods('GrB') lists them. Each has help, such as
%   "help @GrB/find". So do the static methods below: "help GrB.mxm". In Octave, for those that share a built-in
%   function's name (clear eye false format load ones save true zeros), write "help GrB_static.eye".
%
%   Operations     apply apply2 assign subassign build eadd emult eunion extract extracttuples kronecker mxm
%                  reduce vreduce select trans define
%   Construction   empty eye speye ones zeros true false random expand cell2mat
%   Utilities      argmax argmin argsort compact entries nonz normdiff offdiag prune print wait
%   Queries        type optype format isbycol isbyrow isfull issigned nvals bytes
%   Operators      binopinfo unopinfo monoidinfo semiringinfo selectopinfo descriptorinfo
%                  binops unops monoids semirings selectops
%   Graphs         bfs dnn incidence ktruss laplacian mis pagerank tricount
%   Storage        load save serialize deserialize
%   Environment    init finalize clear burble chunk threads jit ver version MATLAB_vs_GrB
%
%   Example:
%     A = GrB([0 2 9; 0 0 3; 0 0 0], 'int8');
%     A = GrB.prune(A);
%     two_hops = GrB.mxm(A, 'min.+', A)

% This is an old-style class, because Octave cannot save a classdef object. Such a class has no static methods, but
% Octave reads GrB.f as GrB().f, so the object that comes back supplies them. The result is varargout because
% "[~, j] = GrB.f(A)" would discard a named one.
persistent statics
if nargin > 0
  varargout = {GrB_mex('new', varargin{:})};
  return
elseif isnumeric(statics)
  class(struct('id', [], 'owner', []), 'GrB');  % load needs to have seen one
  statics = GrB_static();
end
varargout = {statics};
end
