def f(s):
 for i in range(0,len(s),60000):
  b=bytearray(s[i:i+60005],'ascii','replace');d=b[1:2]+b[3:-1:5];e=bytearray(b'{0:0}')*(len(b)//5);e[1::5]=d[:-1];e[3::5]=d[1:]
  if e!=b or d.isdigit()<1or 48in d or 55in d or 56in d or 57in d:return
 return s>''