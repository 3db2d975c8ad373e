---- MODULE FractionFacts ----
EXTENDS DyadicRationals
ASSUME Add(Half(One), Half(One)) = One /\ Add(Zero, Half(One)) = Half(One) /\ Half(Zero) = Zero
ASSUME PrettyPrint(Add(Half(One), Half(Half(One)))) = "3/4" /\ IsDyadicRational(Half(One))
====
