---- MODULE Json ----
ToJson(v) == Native
ToJsonArray(v) == ToJson(v)
\* As in TLC, the keys of a sequence count from 0.
ToJsonObject(v) ==
    IF DOMAIN v = {} THEN "{}"
    ELSE IF SubSeq(ToJson(v), 1, 1) = "[" THEN ToJson([i \in 0..(Len(v) - 1) |-> v[i + 1]])
    ELSE ToJson(v)
JsonDeserialize(file) == Native
ndJsonDeserialize(file) == Native

JsonSerialize(file, v) == Unavailable
ndJsonSerialize(file, v) == Unavailable
====
