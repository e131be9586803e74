function C = join(dim, parts)
% Concatenates. If any part is a cell array, so is the result.
C = GrB_mex('cat', dim, parts{:});
if isobject(C), return, end
loose = ~cellfun('isclass', parts, 'cell');
parts(loose) = num2cell(parts(loose));
C = cat(weft.dense(dim), parts{:});
end
