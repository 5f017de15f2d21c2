import re
lambda s:s[0]=="{"and re.fullmatch(r'{[1-6]:(([1-6])}{\2:)*[1-6]}', s)