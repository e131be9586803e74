function [state, folder] = jit(state, folder)
% [state, folder] = GrB.jit gives the state of the kernel compiler and the folder of its cache.
% GrB.jit(state, folder) sets either or both; '' leaves the state alone.
%
%   'on' compiles, 'load' only loads from the cache, 'run' only runs what is loaded, 'pause' runs generic kernels, and
%   'off' also unloads the compiled ones. 'flush' is 'off' and then 'on'.
%
%   Example:
%     [state, folder] = GrB.jit
states = {'off', 'pause', 'run', 'load', 'on'};
if nargin > 0 && ~isempty(state)
  state = weft.choose(state, [states, {'flush'}]);
  if strcmp(state, 'flush')
    GrB.jit('off');
    state = 'on';
  end
  GrB_mex('jit', find(strcmp(state, states)) - 1);
end
if nargin > 1, GrB_mex('cache', folder); end
state = states{GrB_mex('jit') + 1};
folder = GrB_mex('cache');
end
