---- MODULE TLCExt ----
AssertEq(a, b) == a = b
TLCNoOp(v) == v
TLCCache(v, key) == v

AssertError(message, expression) == Unavailable
CounterExample == Unavailable
PickSuccessor(condition) == Unavailable
TLCDefer(expression) == Unavailable
TLCEvalDefinition(name) == Unavailable
TLCFP(v) == Unavailable
TLCGetAndSet(register, Op(_, _), v, default) == Unavailable
TLCGetOrDefault(register, default) == Unavailable
TLCModelValue(name) == Unavailable
ToTrace(counterexample) == Unavailable
Trace == Unavailable
====
