// Package intern gives TLA+ values 32-bit identities (hash-consing). A scalar is its own identity. A set
// or function is a node that lists the identities of its parts, so values share all that they have in common.
//
// Goroutines share one Table, each through a Heap of its own. A Heap also builds temporary values,
// which enter the table only if they are kept.
package intern

// ID is a value. Two that are not temporary are equal only if their values are. Scalars of one kind
// are ordered as their IDs, but for large integers. The IDs of nodes differ from run to run.
type ID uint32

const (
	kindShift = 29
	// A model value holds its rank plus one, and then a byte with its type.
	modelBase  ID = 0 << kindShift
	boolBase   ID = 1 << kindShift
	intBase    ID = 2 << kindShift
	stringBase ID = 3 << kindShift
	nodeBase   ID = 4 << kindShift

	intBias = 1 << (kindShift - 1)
)

// None is no value.
const None ID = 0

// The Booleans.
const (
	False = boolBase
	True  = boolBase + 1
)

// Bool is TRUE or FALSE.
func Bool(b bool) ID {
	if b {
		return True
	}
	return False
}

// SmallInt is an integer of at most 28 bits.
func SmallInt(n int) ID { return intBase + ID(n+intBias) }

// isSmallInt reports whether the ID holds an integer itself.
func (id ID) isSmallInt() bool { return id>>kindShift == intBase>>kindShift }

// IsNode reports whether the value has a Shape other than Scalar.
func (id ID) IsNode() bool { return id >= nodeBase }

// IsString reports whether the value is a string.
func (id ID) IsString() bool { return id>>kindShift == stringBase>>kindShift }

// IsUntypedModel reports whether the value is a model value that can be compared with anything.
func (id ID) IsUntypedModel() bool { return id < boolBase && id&0xff == 0 }

// Shape is the form of a node.
type Shape uint8

// The shapes.
const (
	Scalar   Shape = iota
	Set            // its items ascend, and are never temporary
	Tuple          // a function on 1..n, for any n from 0
	Function       // any other function: it has a domain, and its items are the values
	LargeInt       // its items are the two halves of the number
	Vector         // no TLA+ value: a list of IDs, for whoever needs one to have an identity

	shapeBits = 3
)

// Abort is the panic of an operation that TLC would stop at, or whose result is too large for a Heap.
type Abort struct{}

// Full is the panic of a table that cannot grow.
type Full struct{ Err error }
