import re
lambda s:re.fullmatch('({[1-6]:[1-6]})+',s) and s[-100:][3:-2:5]==s[-100:][6::5]