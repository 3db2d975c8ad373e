---- MODULE Json ----
ToJson(v) == Unavailable
ToJsonArray(v) == Unavailable
ToJsonObject(v) == Unavailable
JsonSerialize(file, v) == Unavailable
JsonDeserialize(file) == Unavailable
ndJsonSerialize(file, v) == Unavailable
ndJsonDeserialize(file) == Unavailable
====
