def f(s):
 try:t=[x for d in eval(s.replace("}{","},{")+",")for x,in[d.items()]];return all({*x}<={1,2,3,4,5,6}for x in t)&all(a[1]==b[0]for a,b in zip(t,t[1:]))
 except:0