import re
f=lambda s:re.match("{[1-6]:[1-6]}",s)and(s[5:]==""or s[3]==s[6:7]and f(s[5:]))