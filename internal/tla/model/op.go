package model

// Op is the operator at the root of an Expr. Operands are in Args, in the order of the source,
// unless the comment names another field.
type Op uint8

// Names and binders.
const (
	Literal     Op = iota // Value
	Var                   // Var
	Ref                   // Local, applied to Args if it has an arity
	Call                  // the module-level Def, applied to Args
	Lambda                // Def; the form of every operator argument, also of one given by name
	Let                   // Defs, each of which sees all of them, in Args[0]
	Forall                // Bounds : Args[0]; no Bound's Set sees the other Bounds
	Exists                // Bounds : Args[0]
	Choose                // one Bound : Args[0]
	Filter                // {one Bound : Args[0]}
	Image                 // {Args[0] : Bounds}
	Function              // [Bounds |-> Args[0]]; Local, if set, names the function in Args[0]
	Except                // [Args[0] EXCEPT Updates]
	Record                // [Fields |-> Args], with Args in the order of Fields
	RecordSet             // [Fields : Args], likewise
	Unavailable           // an operator that is never run, such as one with side effects; Value is its name
)

// Operators that do not evaluate all of their operands, or not as values.
const (
	And         Op = iota + Unavailable + 1 // any number of operands
	Or                                      // any number of operands
	Implies                                 // a => b
	If                                      // condition, then, else
	Case                                    // guard, arm, guard, arm, ..., and OTHER's arm if the count is odd
	Prime                                   // e'
	Unchanged                               // UNCHANGED e
	Enabled                                 // ENABLED A
	BoxAction                               // [A]_v: A, v
	AngleAction                             // <<A>>_v: A, v
	Compose                                 // A \cdot B
	Assert                                  // Assert(condition, message)
	Fold                                    // FoldSet(op, base, set): op(element, sofar), least element first
	Print                                   // Print(message, v), or PrintT(message)
	Native                                  // an operator that only the interpreter knows, on the values of Args; Value is its name
)

// Temporal operators.
const (
	Always        Op = iota + Native + 1
	Eventually       // <>F
	LeadsTo          // F ~> G
	WeakFair         // WF_v(A): A, v
	StrongFair       // SF_v(A): A, v
	OtherTemporal    // -+->, \AA and \EE, which TLC cannot check either; Value is the operator's name
)

// Operators on values. Each evaluates all of its operands, from the left.
const (
	Not          Op = iota + OtherTemporal + 1
	Equivalent      // a <=> b
	Equal           // a = b; the front end writes # as Not of it
	In              // a \in S; likewise \notin
	Subseteq        // S \subseteq T
	SetOf           // {a, b, ...}
	Union           // S \cup T
	Intersection    // S \cap T
	Difference      // S \ T
	PowerSet        // SUBSET S
	BigUnion        // UNION S
	Product         // S \X T \X ...
	FunctionSet     // [S -> T]
	Tuple           // <<a, b, ...>>
	Apply           // f[a]; f[a, b] has a Tuple and r.name a Literal as its argument
	Domain          // DOMAIN f
	Strings         // STRING; BOOLEAN is a Literal
	Naturals        // Nat
	Integers        // Int
	Range           // a..b
	Less            // a < b
	LessEqual       // a <= b
	Greater         // a > b
	GreaterEqual    // a >= b
	Add             // a + b
	Subtract        // a - b
	Negate          // -a
	Multiply        // a * b
	Divide          // a \div b
	Modulo          // a % b
	Power           // a ^ b
	Cardinality     // Cardinality(S)
	IsFiniteSet     // IsFiniteSet(S)
	Sequences       // Seq(S)
	Len             // Len(s), also of a string
	Concat          // s \o t, also of strings
	Append          // Append(s, e)
	Head            // Head(s)
	Tail            // Tail(s), also of a string
	SubSeq          // SubSeq(s, m, n), also of a string
	Singleton       // a :> b
	Merge           // f @@ g
	ToString        // ToString(v)
)

// IsStrict reports whether the operator is a function of its operands' values.
func (op Op) IsStrict() bool { return op >= Not }
