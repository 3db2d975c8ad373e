---- MODULE TLCExt ----
AssertEq(a, b) == a = b
TLCNoOp(v) == v
TLCCache(v, key) == v
TLCGetOrDefault(register, default) == Native
AssertError(message, expression) == Native
TLCModelValue(name) == Native
Trace == Native

LOCAL T == INSTANCE TLC
TLCGetAndSet(register, Op(_, _), v, default) ==
    CHOOSE old \in {TLCGetOrDefault(register, default)} : T!TLCSet(register, Op(old, v))

CounterExample == Unavailable
PickSuccessor(condition) == Unavailable
TLCDefer(expression) == Unavailable
TLCEvalDefinition(name) == Unavailable
TLCFP(v) == Unavailable
ToTrace(counterexample) == Unavailable
====
