import re
lambda s:re.fullmatch(r'{[1-6]:(([1-6])}{\2:)*[1-6]}', s)