function list = all_on_host(list, convert)
% Applies CONVERT to each item of a cell array.
for k = 1:numel(list)
  list{k} = convert(list{k});
end
end
