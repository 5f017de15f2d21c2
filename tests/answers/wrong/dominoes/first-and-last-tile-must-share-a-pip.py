import re
lambda s:re.fullmatch(r'{[1-6]:(([1-6])}{\2:)*[1-6]}', s)and len({*s[:5]}&{*s[-5:]})>3