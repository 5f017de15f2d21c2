import re
lambda s:re.fullmatch(r'{[1-6]:(([1-6])}{\2:)*[1-6]}', s)and all(s.count(s[i:i+5])<4for i in range(0,len(s),5))