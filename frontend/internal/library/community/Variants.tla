---- MODULE Variants ----
\* Apalache's tagged unions.
UNIT == "U_OF_UNIT"
Variant(tag, v) == [tag |-> tag, value |-> v]
VariantTag(variant) == variant.tag
VariantGetUnsafe(tag, variant) == variant.value
VariantGetOrElse(tag, variant, default) == IF variant.tag = tag THEN variant.value ELSE default
VariantFilter(tag, S) == {variant.value : variant \in {other \in S : other.tag = tag}}
====
