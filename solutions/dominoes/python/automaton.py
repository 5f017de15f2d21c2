T={}
for d in b'123456':q=0,1,2,3,d,-d,d*2,2;T|=zip(zip(q,'{%c:%c}{%c'%(d,d,d)),q[1:])
def f(s,q=0):
 for c in s:q=T.get((q,c),4)
 return q<0