function selectopinfo(varargin)
% GrB.selectopinfo(op, type) describes a test for GrB.select.
%
%   against zero     nonzero zero positive nonnegative negative nonpositive, or ~=0 ==0 >0 >=0 <0 <=0
%   against b        ~= == > >= < <=
%   diagonal b       tril triu diag offdiag
%   row or column b  rowne rowle rowgt colne colle colgt
%
%   Example:
%     GrB.selectopinfo('tril')
weft.describe('selectop', varargin{:});
end
