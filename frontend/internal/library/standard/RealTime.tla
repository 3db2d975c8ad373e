---- MODULE RealTime ----
EXTENDS Reals
VARIABLE now

\* A needs to be enabled for between `least` and `most` time units before it is taken.
RTBound(A, v, least, most) ==
    \EE waited : /\ waited = 0
                 /\ [][waited' = IF ~<<A>>_v /\ (ENABLED <<A>>_v)' THEN waited + now' - now ELSE 0]_<<waited, v, now>>
                 /\ [](waited <= most)
                 /\ [][waited < least => ~A]_v

\* Time passes without bound, in steps that leave v alone.
RTnow(v) ==
    LET NowNext == now' \in {later \in Real : now < later} /\ UNCHANGED v
    IN  now \in Real /\ [][NowNext]_now /\ \A moment \in Real : WF_now(NowNext /\ moment < now')
====
