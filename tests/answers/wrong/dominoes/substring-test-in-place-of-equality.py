import re
lambda s:re.fullmatch('({[1-6]:[1-6]})+',s) and s[6::5]in s[3::5]