function varargout = format(varargin)
% GrB.format gives the orientation of new matrices, 'by col' or 'by row', and GrB.format(orientation) sets it.
% [orientation, form, iso] = GrB.format(G) describes a matrix. GrB(G, format) changes that.
%
%   Example:
%     [orientation, form] = GrB.format(GrB(speye(9), 'by row'))
command = 'format';
if nargin == 0 || ischar(varargin{1}), command = 'orientation'; end
varargout = GrB_mex(nargout, command, varargin{:});
end
