function text = help_of(method)
% The first block of comments in a method.
text = regexp(method.text, '(^%[^\n]*\n)+', 'match', 'once', 'lineanchors');
end
