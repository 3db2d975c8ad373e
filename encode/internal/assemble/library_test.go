package assemble

import "testing"

// libraryProductions are uses of the bundled modules, and rarer forms of the language.
func libraryProductions() map[string][]string {
	return map[string][]string{
		"bool": {
			"Contains($seq, $int)", "IsPrefix($seq, $seq)", "IsSuffix($seq, $seq)", "IsStrictPrefix($seq, $seq)", "IsInjective($seq)", "IsInjective($map)",
			"IsABag($map)", "BagIn($name, $bag)", `$bag \sqsubseteq $bag`, `$seq \in Prefixes($seq)`, `$seq \in BoundedSeq($set \cap 0..2, 2)`,
			`$set \in kSubset(2, s \cup {5, 6})`, `$table \in [{A, B} -> Seq(Nat)]`, `$table = $table`, `$seq \notin {$seq, $seq}`, `$nest = $nest`,
			`$nest \in [at : SUBSET Int, to : {A, B, Nil}]`, `\E <<$x:int, $x:name>> \in s \X {m} : $bool`, `$bool \in BOOLEAN`,
			`AssertError("", $int)`, `AssertError("", $lazy)`,
		},
		"int": {
			"Max($set)", "Min($set)", "SumSet($set)", "Last($seq)", "BagCardinality($bag)", "CopiesIn($name, $bag)", "Quantify(s, LAMBDA $x:int : $bool)",
			"FoldLeft(LAMBDA $x:int, $x:int : $int, 0, q)", "FoldRight(LAMBDA $x:int, $x:int : $int, q, 1)", "FoldFunction(+, 0, $map)",
			"SelectInSeq(q, LAMBDA $x:int : $bool)", "SelectLastInSeq(q, LAMBDA $x:int : $bool)", "$bag[$name]", "Len($table[$name])",
			`[$x:int \in s, $x:name \in {A, m} |-> $int][i, A]`, `[$x:set \in ss |-> $int][s]`, "CASE $bool -> $int [] OTHER -> $int",
		},
		"set": {
			"ToSet($seq)", "Range($map)", "SymDiff($set, $set)", "FlattenSet($sets)", "$nest.at", `{$int : $x:rec \in {r}}`,
			`UNION {Range($table[A]), $set}`,
		},
		"seq": {
			"Reverse($seq)", "Front($seq)", "Cons($int, $seq)", "RemoveAt($seq, $int)", "InsertAt($seq, $int, $int)", "ReplaceAt($seq, $int, $int)",
			"Remove($seq, $int)", "RemoveFirst($seq, $int)", "ReplaceAll($seq, $int, $int)", "SetToSortSeq(s, <)", "SortSeq(q, >)",
			"FlattenSeq(<<$seq, $seq>>)", "$table[$name]", "LongestCommonPrefix({q, <<$int, 1>>})",
		},
		"map": {"Restrict($map, DOMAIN f \\ {m})", "RestrictValues(f, LAMBDA $x:int : $bool)", "$bag"},
		"bag": {
			"EmptyBag", "SetToBag(DOMAIN f)", "SetToBag({$name, $name})", "$bag (+) $bag", "$bag (-) $bag", "BagAdd($bag, $name)", "BagRemove($bag, $name)",
			"BagUnion({SetToBag({m}), SetToBag({A, B})})", "BagOfAll(LAMBDA $x:other : m, SetToBag(s))",
		},
		"table": {
			"A :> q @@ B :> <<>>", `[$x:name \in {A, B} |-> $seq]`, "[$table EXCEPT ![$name] = Append(@, $int)]", "[$table EXCEPT ![$name][$int] = @ + $int, ![A] = Tail(@)]",
		},
		"nest": {"[at |-> s, to |-> m]", "[at |-> $set, to |-> $name]", `[$nest EXCEPT !.at = @ \cup {$int}]`, "[to |-> $name] @@ $nest"},
	}
}

func newLibraryGenerator(seed uint64) *generator {
	g := newGenerator(seed, 0)
	for sort, options := range libraryProductions() {
		g.productions[sort] = append(g.productions[sort], options...)
	}
	return g
}

func TestTheLibraryAgreesWithTheInterpreter(t *testing.T) {
	compareExpressions(t, newLibraryGenerator, "bool", "int", "int", "set", "seq", "seq", "map", "bag", "table", "nest")
}
