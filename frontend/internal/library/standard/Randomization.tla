---- MODULE Randomization ----
\* A verdict on a random sample would not be a verdict on the model.
RandomSubset(size, S) == Unavailable
RandomSetOfSubsets(count, size, S) == Unavailable
TestRandomSetOfSubsets(count, size, S) == Unavailable
====
