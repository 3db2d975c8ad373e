---- MODULE _Possible ----
LOCAL Base == INSTANCE TLC
LOCAL Ext == INSTANCE TLCExt

\* For each _POSSIBLE of the config, how often the search has found it true.
_Counts == Ext!TLCGetOrDefault("s:_possible", <<>>)
_PrintCounts == Base!PrintT(_Counts)
====
