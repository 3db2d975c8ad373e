---- MODULE InstanceFacts ----
EXTENDS Integers, Sequences

---- MODULE Scale ----
CONSTANTS Factor, Then(_)
Times(n) == Then(Factor * n)
Twice(Op(_), n) == Op(Op(n))
RECURSIVE Power(_)
Power(n) == IF n = 0 THEN 1 ELSE Factor * Power(n - 1)
Table[n \in 0..3] == IF n = 0 THEN 0 ELSE Factor + Table[n - 1]
====

---- MODULE Outer ----
CONSTANT Base
Inner(extra) == INSTANCE Scale WITH Factor <- Base + extra, Then <- LAMBDA n : n + Base
Use(n) == Inner(1)!Times(n)
====

Then(n) == -n
Triple == INSTANCE Scale WITH Factor <- 3
By(k, Op(_)) == INSTANCE Scale WITH Factor <- k, Then <- Op
Nest(b) == INSTANCE Outer WITH Base <- b

ASSUME Triple!Times(2) = -6 /\ Triple!Power(3) = 27 /\ Triple!Table[3] = 9 /\ Triple!Twice(Triple!Times, 1) = 9
ASSUME By(2, Then)!Times(5) = -10 /\ By(2, Then)!Power(4) = 16 /\ By(5, Then)!Table[2] = 10
ASSUME Nest(10)!Inner(2)!Times(3) = 46 /\ Nest(10)!Use(2) = 32
ASSUME \A k \in 1..3 : LET next == k + 1
                           L == INSTANCE Scale WITH Factor <- next
                       IN  L!Times(k) = -(k * k + k)

Times(n) == 0
---- MODULE Nested ----
INSTANCE Scale WITH Factor <- 2
Both == <<Times(1), Power(1)>>
====
N == INSTANCE Nested
ASSUME N!Both = <<0, 2>>

Parts(m) == /\ first :: m > 1
            /\ \A i \in 1..3 : each(i) :: i + m < 5
            /\ LET twice == 2 * m IN doubled :: twice = 4
ASSUME Parts(2)!1 /\ ~Parts(2)!2 /\ Parts(2)!first /\ Parts(2)!2!(2) /\ ~Parts(2)!each(3) /\ Parts(2)!doubled

RECURSIVE Even(_), Odd(_)
Even(n) == n = 0 \/ Odd(n - 1)
Odd(n) == n # 0 /\ Even(n - 1)
a ++ b == Append(a, b)
ASSUME Even(4) /\ <<>> ++ 1 ++ 2 = <<1, 2>> /\ \b101 + \o17 + \hFF = 275
ASSUME [<<<<1, 2>>, 3>> EXCEPT ![1] = [@ EXCEPT ![2] = @ + 1], ![2] = @ * 2] = <<<<1, 3>>, 6>>
====
