---- MODULE Buffer ----
(* A bounded queue between producers and one consumer. main.go implements it as a ring, and logs its
   steps for `fathom conform`. *)
EXTENDS Naturals, Sequences

CONSTANTS Producers, Values, Capacity

VARIABLES queue,  \* the items that wait, oldest first
          taken   \* the item that the consumer took last, or None

None == [from |-> "nobody"]

Init == queue = <<>> /\ taken = None

Put(p, v) ==
    /\ Len(queue) < Capacity
    /\ queue' = Append(queue, [from |-> p, value |-> v])
    /\ UNCHANGED taken

Take ==
    /\ queue # <<>>
    /\ taken' = Head(queue)
    /\ queue' = Tail(queue)

Next == Take \/ \E p \in Producers, v \in Values : Put(p, v)

Bounded == Len(queue) <= Capacity
====
