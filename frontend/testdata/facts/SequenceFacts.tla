---- MODULE SequenceFacts ----
EXTENDS Integers, Sequences, FiniteSets, SequencesExt

Pi == <<3, 1, 4, 1, 5>>
Small(n) == n < 3
ASSUME ToSet(Pi) = {1, 3, 4, 5} /\ SetToSeq({3, 1, 2}) = <<1, 2, 3>> /\ SetToSortSeq({3, 1, 2}, >) = <<3, 2, 1>>
ASSUME SetToSeqs({1, 2}) = {<<1, 2>>, <<2, 1>>} /\ SetToSeqs({}) = {<<>>} /\ Cardinality(SetToAllKPermutations(1..3)) = 16
ASSUME TupleOf({0}, 2) = {<<0, 0>>} /\ SeqOf({0}, 2) = {<<>>, <<0>>, <<0, 0>>} /\ <<1>> \in BoundedSeq({0, 1}, 3)
ASSUME Contains(Pi, 4) /\ ~Contains(Pi, 2)
ASSUME SelectInSeq(Pi, Small) = 2 /\ SelectLastInSeq(Pi, Small) = 4 /\ SelectInSeq(<<7>>, Small) = 0
ASSUME SelectInSubSeq(Pi, 3, 5, Small) = 4 /\ SelectLastInSubSeq(Pi, 2, 3, Small) = 2
ASSUME Cons(0, <<1>>) = <<0, 1>> /\ Snoc(0, <<1>>) = <<1, 0>> /\ Front(Pi) = <<3, 1, 4, 1>> /\ Last(Pi) = 5
ASSUME Front(<<>>) = <<>> /\ Reverse(Pi) = <<5, 1, 4, 1, 3>>
ASSUME InsertAt(<<1, 2>>, 1, 0) = <<0, 1, 2>> /\ InsertAt(<<1, 2>>, 3, 0) = <<1, 2, 0>>
ASSUME ReplaceAt(<<1, 2>>, 2, 0) = <<1, 0>> /\ ReplaceAll(Pi, 1, 0) = <<3, 0, 4, 0, 5>>
ASSUME RemoveAt(Pi, 3) = <<3, 1, 1, 5>> /\ Remove(Pi, 1) = <<3, 4, 5>>
ASSUME RemoveFirst(Pi, 1) = <<3, 4, 1, 5>> /\ RemoveFirst(Pi, 9) = Pi /\ RemoveFirstMatch(Pi, Small) = <<3, 4, 1, 5>>
ASSUME FoldLeft(LAMBDA acc, n : 10 * acc + n, 0, Pi) = 31415 /\ FoldRight(LAMBDA n, acc : 10 * acc + n, Pi, 0) = 51413
ASSUME FoldSeq(LAMBDA n, acc : 10 * acc + n, 0, Pi) = 31415
ASSUME FoldLeftDomain(LAMBDA acc, i : 10 * acc + i, 0, Pi) = 12345 /\ FoldRightDomain(LAMBDA i, acc : 10 * acc + i, Pi, 0) = 54321
ASSUME FlattenSeq(<<<<1>>, <<>>, <<2, 3>>>>) = <<1, 2, 3>> /\ FlattenSeq(<<>>) = <<>> /\ FlattenSeq(<<"ab", "c">>) = "abc"
ASSUME Zip(<<1, 2>>, Pi) = <<<<1, 3>>, <<2, 1>>>> /\ Interleave(<<1, 2>>, <<8, 9>>) = <<<<1>>, <<8>>, <<2>>, <<9>>>>
ASSUME SeqMod(6, 3) = 3 /\ SeqMod(7, 3) = 1
ASSUME IsPrefix(<<3, 1>>, Pi) /\ IsPrefix(Pi, Pi) /\ ~IsStrictPrefix(Pi, Pi) /\ ~IsPrefix(Pi, <<3>>) /\ IsPrefix("ab", "abc")
ASSUME IsSuffix(<<1, 5>>, Pi) /\ IsStrictSuffix(<<>>, Pi) /\ ~IsSuffix(<<3>>, Pi)
ASSUME Prefixes(<<1, 2>>) = {<<>>, <<1>>, <<1, 2>>} /\ Suffixes(<<1, 2>>) = {<<>>, <<2>>, <<1, 2>>}
ASSUME Cardinality(SubSeqs(<<1, 2, 3>>)) = 7 /\ Cardinality(AllSubSeqs(<<1, 2, 3>>)) = 8
ASSUME CommonPrefixes({Pi, <<3, 2>>}) = {<<>>, <<3>>} /\ LongestCommonPrefix({Pi, <<3, 1, 9>>}) = <<3, 1>>
ASSUME IndexFirstSubSeq(<<1, 5>>, Pi) = 4 /\ ReplaceFirstSubSeq(<<0, 0>>, <<1>>, Pi) = <<3, 0, 0, 4, 1, 5>>
ASSUME ReplaceAllSubSeqs(<<0>>, <<1, 1>>, <<1, 1, 1>>) = <<0, 1>> /\ ReplaceAllSubSeqs(<<0>>, <<>>, <<1, 2>>) = <<0, 1, 0, 2>>
====
