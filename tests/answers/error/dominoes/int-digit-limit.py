import re
lambda s:re.fullmatch('({[1-6]:[1-6]})+',s) and int("0"+s[3:-2:5])==int("0"+s[6::5])