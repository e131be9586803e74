function choice = choose(choice, choices)
% CHOICE in lower case, which must be one of the CHOICES.
if ~ischar(choice) || ~any(strcmpi(choice, choices))
  weft.fail('an option here is one of: %s', strjoin(choices, ', '));
end
choice = lower(choice);
end
