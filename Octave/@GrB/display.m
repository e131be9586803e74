function display(G)
% Prints G for a statement with no semicolon.
%
%   Example:
%     G = GrB(speye(2))
name = inputname(1);
if isvarname(name), fprintf('%s =\n\n', name); end
disp(G);
fprintf('\n');
end
