import re
def f(s):
 if re.fullmatch('({[1-6]:[1-6]})+',s) and s[3:-2:5]==s[6::5]:return 1