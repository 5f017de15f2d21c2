from re import*
lambda s:findall('^{[1-6]:(([1-6])}{\\2:)*[1-6]}\Z',s)