import re
lambda s:re.fullmatch('({[1-6]:[1-6]})+',s) and all(map(str.__ge__,s[3::5],s[6::5]))