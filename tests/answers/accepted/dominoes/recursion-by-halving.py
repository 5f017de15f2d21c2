import re
f=lambda s:re.fullmatch("{[1-6]:[1-6]}",s)if(n:=len(s)//10*5)<1else s[n-2]==s[n+1]and f(s[:n])and f(s[n:])