---- MODULE Sequences ----
\* This comes first so that it uses the native operators, which a config cannot replace.
SelectSeq(s, Keep(_)) ==
    FoldSet(LAMBDA i, kept : IF Keep(s[i]) THEN Append(kept, s[i]) ELSE kept, <<>>, 1..Len(s))

Seq(S) == Native
Len(s) == Native
s \o t == Native
Append(s, e) == Native
Head(s) == Native
Tail(s) == Native
SubSeq(s, from, to) == Native
====
