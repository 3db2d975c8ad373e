---- MODULE Functions ----
EXTENDS Integers, Folds

Range(f) == {f[x] : x \in DOMAIN f}
Restrict(f, S) == [x \in S |-> f[x]]
RestrictDomain(f, Keep(_)) == [x \in {y \in DOMAIN f : Keep(y)} |-> f[x]]
RestrictValues(f, Keep(_)) == RestrictDomain(f, LAMBDA x : Keep(f[x]))
IsRestriction(part, whole) == \A x \in DOMAIN part : x \in DOMAIN whole /\ part[x] = whole[x]
Pointwise(f, g, Op(_, _)) == [x \in DOMAIN f |-> Op(f[x], g[x])]

Inverse(f, S, T) == [y \in T |-> CHOOSE x \in S : y \notin Range(f) \/ f[x] = y]
AntiFunction(f) == [y \in Range(f) |-> CHOOSE x \in DOMAIN f : f[x] = y]

IsInjective(f) == \A x, y \in DOMAIN f : x = y \/ f[x] # f[y]
Injection(S, T) == {f \in [S -> T] : IsInjective(f)}
Surjection(S, T) == {f \in [S -> T] : T \subseteq Range(f)}
Bijection(S, T) == {f \in Injection(S, T) : T \subseteq Range(f)}
ExistsInjection(S, T) == Cardinality(S) <= Cardinality(T)
ExistsSurjection(S, T) == IF T = {} THEN S = {} ELSE Cardinality(S) >= Cardinality(T)
ExistsBijection(S, T) == Cardinality(S) = Cardinality(T)

FoldFunctionOnSet(Op(_, _), base, f, keys) == FoldSet(LAMBDA x, sofar : Op(f[x], sofar), base, keys)
FoldFunction(Op(_, _), base, f) == FoldFunctionOnSet(Op, base, f, DOMAIN f)
SumFunctionOnSet(f, keys) == FoldSet(LAMBDA x, sum : sum + f[x], 0, keys)
SumFunction(f) == SumFunctionOnSet(f, DOMAIN f)
====
