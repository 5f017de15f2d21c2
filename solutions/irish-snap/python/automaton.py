def f(q,*a):
 for c in a:q*=(q-c+1)%13>2
 return q<1