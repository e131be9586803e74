function Y = dnn(W, bias, Y)
% Y = GrB.dnn(W, bias, Y0) runs a sparse deep neural network on the rows of Y0. Layer k multiplies by W{k}, adds the
% diagonal matrix bias{k} to the entries, keeps the positive ones and caps them at 32.
%
%   Example:
%     Y = GrB.dnn({sparse([1 -1; 2 0])}, {-0.5 * speye(2)}, sparse([1 1]))
if ~iscell(W) || ~iscell(bias) || numel(W) ~= numel(bias), weft.fail('W and bias must be cells of one length'); end
Y = GrB(Y);
for k = 1:numel(W)
  Y = GrB.select(GrB.mxm(GrB.mxm(Y, '+.*', W{k}), '+.+', bias{k}), '>0');
  Y = GrB.apply2(Y, 'min', int8(32));
end
end
