def f(s):
 while s[:5:2]=='{:}'>'7'>s[1]>'0'<s[3]<'7':
  if s[3]!=s[6:7]:return len(s)<6
  s=s[5:]