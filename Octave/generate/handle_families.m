function [methods, statics] = handle_families(value_methods, value_statics)
% The methods of GhB, from those of GrB. Each that gives a matrix must give a new GhB, and the others stay as they are.

inherited = strsplit(['GrB saveobj loadobj subsasgn subsindex end size numel length nnz nzmax nonzeros find norm ' ...
                      'bandwidth double logical complex single int8 int16 int32 int64 uint8 uint16 uint32 uint64 ' ...
                      'struct disp display graph digraph amd colamd symamd symrcm dmperm etree eig fprintf sprintf ' ...
                      'assert num2str colon isa isbanded iscomplex isdiag isempty isequal isequaln isfloat ' ...
                      'ishermitian size_equal isinteger islogical ismatrix isnumeric isreal isscalar issparse issymmetric istril istriu isvector']);
same_statics = strsplit(['binopinfo binops burble bytes chunk clear define descriptorinfo extracttuples finalize ' ...
                         'format init isbycol isbyrow isfull issigned jit MATLAB_vs_GrB monoidinfo monoids normdiff ' ...
                         'nvals optype print save selectopinfo selectops semiringinfo semirings serialize threads ' ...
                         'timing tricount type unopinfo unops ver version wait']);

methods = value_methods(~ismember({value_methods.name}, inherited));
for k = 1:numel(methods)
  methods(k) = giving_handles(methods(k), ['@' methods(k).name]);
end
methods = [methods, family('varargout = $1(varargin)', '$1(H, $2) is GhB.$1(H, $2).', '$1(GhB(speye(9)), $3)', ...
                           "varargout = GrB_mex(nargout, '$1', varargin{:})", {
  'get', 'property',        "'format'"
  'set', 'property, value', "'format', 'by row'"})];

statics = value_statics;
for k = find(~ismember({statics.name}, same_statics))
  statics(k) = giving_handles(statics(k), sprintf('@(varargin) GrB.%s(varargin{:})', statics(k).name));
end
end

% A method that is one call of the gateway stays so, with "GhB." before the command's name, which is its first string.
% Any other calls its original, F, which is as right but slower.
function method = giving_handles(method, f)
lines = strsplit(strtrim(method.text), "\n");
code = lines(~strncmp(lines, '%', 1) & ~cellfun(@isempty, lines));
if numel(code) == 3 && ~isempty(regexp(code{2}, "= {?GrB_mex\\([^()]*\\)}?;$", 'once'))
  [signature, statement] = deal(code{1}, regexprep(code{2}, "'", "'GhB.", 'once'));
else
  signature = sprintf('function varargout = %s(varargin)', method.name);
  statement = sprintf('[varargout{1:nargout}] = weft.for_handles(%s, varargin{:});', f);
end
method.text = sprintf('%s\n%s\n%% Generated from Octave/generate/handle_families.m.\n%s\nend\n', signature, ...
                      help_of(method), statement);
end
