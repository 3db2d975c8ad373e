---- MODULE SequencesExt ----
EXTENDS Sequences, FiniteSetsExt, Bags

\* Sets and sequences

ToSet(s) == {s[i] : i \in DOMAIN s}
ToBag(s) == [e \in ToSet(s) |-> Quantify(DOMAIN s, LAMBDA i : s[i] = e)]
SetToSeq(S) == FoldSet(LAMBDA x, s : Append(s, x), <<>>, S)
SetToSortSeq(S, Before(_, _)) == SortSeq(SetToSeq(S), Before)
TupleOf(S, n) == [1..n -> S]
SeqOf(S, n) == UNION {TupleOf(S, length) : length \in 0..n}
BoundedSeq(S, n) == SeqOf(S, n)

\* Folds

FoldSeq(Op(_, _), base, s) == FoldSet(LAMBDA i, sofar : Op(s[i], sofar), base, DOMAIN s)
FoldLeftDomain(Op(_, _), base, s) == FoldSet(LAMBDA i, sofar : Op(sofar, i), base, 1..Len(s))
FoldRightDomain(Op(_, _), s, base) == FoldSet(LAMBDA i, sofar : Op(Len(s) + 1 - i, sofar), base, 1..Len(s))
FoldLeft(Op(_, _), base, s) == FoldLeftDomain(LAMBDA sofar, i : Op(sofar, s[i]), base, s)
FoldRight(Op(_, _), s, base) == FoldRightDomain(LAMBDA i, sofar : Op(s[i], sofar), s, base)

\* Searching. A result of 0 means that no element passes the test.

Contains(s, e) == \E i \in DOMAIN s : s[i] = e
IsSorted(s, Before(_, _)) == \A later \in 2..Len(s) : \A i \in 1..(later - 1) : Before(s[i], s[later])
SelectInSubSeq(s, from, to, Test(_)) == FoldSet(LAMBDA i, found : IF found = 0 /\ Test(s[i]) THEN i ELSE found, 0, from..to)
SelectLastInSubSeq(s, from, to, Test(_)) ==
    FoldSet(LAMBDA i, found : IF found = 0 /\ Test(s[from + to - i]) THEN from + to - i ELSE found, 0, from..to)
SelectInSeq(s, Test(_)) == SelectInSubSeq(s, 1, Len(s), Test)
SelectLastInSeq(s, Test(_)) == SelectLastInSubSeq(s, 1, Len(s), Test)

\* Editing

LOCAL Take(s, n) == SubSeq(s, 1, n)
LOCAL Drop(s, n) == SubSeq(s, n + 1, Len(s))

Cons(e, s) == <<e>> \o s
Snoc(e, s) == Append(s, e)
Front(s) == Take(s, Len(s) - 1)
Last(s) == s[Len(s)]
Reverse(s) == [i \in 1..Len(s) |-> s[Len(s) + 1 - i]]
InsertAt(s, i, e) == Append(Take(s, i - 1), e) \o Drop(s, i - 1)
ReplaceAt(s, i, e) == [s EXCEPT ![i] = e]
ReplaceAll(s, old, new) == [i \in 1..Len(s) |-> IF s[i] # old THEN s[i] ELSE new]
RemoveAt(s, i) == Take(s, i - 1) \o Drop(s, i)
Remove(s, e) == SelectSeq(s, LAMBDA other : other # e)
RemoveFirstMatch(s, Test(_)) == LET i == SelectInSeq(s, Test) IN IF i = 0 THEN s ELSE RemoveAt(s, i)
RemoveFirst(s, e) == RemoveFirstMatch(s, LAMBDA other : other = e)

\* Combining

FlattenSeq(parts) == IF Len(parts) = 0 THEN parts ELSE FoldLeft(\o, Head(parts), Tail(parts))
Zip(s, t) == [i \in DOMAIN s \cap DOMAIN t |-> <<s[i], t[i]>>]
Interleave(s, t) ==
    CASE Len(s) = Len(t) ->
        IF Len(s) = 0 THEN <<s, t>>
        ELSE [i \in 1..(2 * Len(s)) |-> IF i % 2 = 1 THEN <<s[(i + 1) \div 2]>> ELSE <<t[i \div 2]>>]
SeqMod(a, b) == ((a - 1) % b) + 1

SetToSeqs(S) ==
    FoldSet(LAMBDA x, orders : UNION {{InsertAt(s, i, x) : i \in 1..(Len(s) + 1)} : s \in orders}, {<<>>}, S)
SetToAllKPermutations(S) == UNION {SetToSeqs(T) : T \in SUBSET S}

\* Parts

IsPrefix(s, t) == Len(s) <= Len(t) /\ s = Take(t, Len(s))
IsSuffix(s, t) == Len(s) <= Len(t) /\ s = Drop(t, Len(t) - Len(s))
IsStrictPrefix(s, t) == Len(s) < Len(t) /\ IsPrefix(s, t)
IsStrictSuffix(s, t) == Len(s) < Len(t) /\ IsSuffix(s, t)
Prefixes(s) == {Take(s, n) : n \in 0..Len(s)}
Suffixes(s) == {Drop(s, n) : n \in 0..Len(s)}
SubSeqs(s) == UNION {Prefixes(suffix) : suffix \in Suffixes(s)}
AllSubSeqs(s) == FoldLeft(LAMBDA parts, e : parts \cup {Append(part, e) : part \in parts}, {<<>>}, s)
CommonPrefixes(S) == IF S = {} THEN {} ELSE {p \in Prefixes(CHOOSE s \in S : TRUE) : \A t \in S : IsPrefix(p, t)}
LongestCommonPrefix(S) == LET common == CommonPrefixes(S) IN CHOOSE p \in common : Len(p) = Cardinality(common) - 1

LOCAL OccursAt(i, part, whole) == IsPrefix(part, Drop(whole, i - 1))
IndexFirstSubSeq(part, whole) == CHOOSE i \in 1..(Len(whole) + 1) : OccursAt(i, part, whole)
ReplaceSubSeqAt(i, new, old, whole) == Take(whole, i - 1) \o new \o Drop(whole, i - 1 + Len(old))
ReplaceFirstSubSeq(new, old, whole) ==
    IF \E i \in 1..(Len(whole) + 1) : OccursAt(i, old, whole)
    THEN ReplaceSubSeqAt(IndexFirstSubSeq(old, whole), new, old, whole)
    ELSE whole

\* The fold carries the result so far, and the last index that it has consumed.
ReplaceAllSubSeqs(new, old, whole) ==
    LET Step(i, sofar) ==
            IF i <= sofar[2] THEN sofar
            ELSE IF Len(old) = 0 THEN <<sofar[1] \o new \o SubSeq(whole, i, i), i>>
            ELSE IF OccursAt(i, old, whole) THEN <<sofar[1] \o new, i + Len(old) - 1>>
            ELSE <<sofar[1] \o SubSeq(whole, i, i), i>>
    IN  IF old = whole THEN new ELSE FoldSet(Step, <<Take(whole, 0), 0>>, 1..Len(whole))[1]
====
