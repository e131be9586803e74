function descriptorinfo(desc)
% GrB.descriptorinfo(desc) checks and describes a descriptor, a struct with any of these fields:
%
%   out        'replace' clears C outside the mask
%   mask       'complement', 'structural' or 'structural complement'
%   in0, in1   'transpose'
%   axb        'saxpy', 'gustavson', 'hash' or 'dot', as a hint
%   kind       'GrB', or for a built-in result 'sparse', 'full' or 'builtin'
%   format     as for GrB(A, format)
%   base       'one-based', 'one-based int' or 'zero-based', for indices
%
%   Example:
%     GrB.descriptorinfo(struct('mask', 'complement', 'out', 'replace'))
if nargin == 0, help('GrB.descriptorinfo'); else, GrB_mex('descriptorinfo', desc); end
end
