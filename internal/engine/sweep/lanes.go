package sweep

import (
	"math/bits"

	"github.com/fathom/fathom/internal/circuit/bitset"
)

const (
	laneWords = 8
	laneCount = 64 * laneWords
	laneBits  = 9 // of a lane's number
)

// lanes has one bit for each state of a batch.
type lanes [laneWords]uint64

func firstLanes(n int) lanes {
	var l lanes
	for i := range l {
		l[i] = 1<<max(0, n-64*i) - 1
	}
	return l
}

func (l *lanes) isEmpty() bool { return l[0]|l[1]|l[2]|l[3]|l[4]|l[5]|l[6]|l[7] == 0 }

func (l *lanes) add(m *lanes) {
	for i := range l {
		l[i] |= m[i]
	}
}

func (l *lanes) remove(m *lanes) {
	for i := range l {
		l[i] &^= m[i]
	}
}

// all yields the lanes in ascending order.
func (l *lanes) all(yield func(int) bool) { bitset.Set(l[:]).All(yield) }

func (l *lanes) has(lane int) bool { return l[lane/64]>>(lane%64)&1 == 1 }

// first is the lowest lane of a set that is not empty.
func (l *lanes) first() int {
	i := 0
	for l[i] == 0 {
		i++
	}
	return 64*i + bits.TrailingZeros64(l[i])
}

func (l *lanes) count() int {
	n := 0
	for _, word := range l {
		n += bits.OnesCount64(word)
	}
	return n
}

// An operand is the offset in bytes of a register. Its lowest bit says that it is negated.
type operand uint32

const registerBytes = 8 * laneWords

// Register 0 is false in all lanes, and those after it hold the bits of the state.
const never operand = 0

func register(index int) operand { return operand(index * registerBytes) }

func (o operand) not() operand { return o ^ 1 }

func (o operand) index() int { return int(o / registerBytes) }

// sign is what to XOR the register with.
func (o operand) sign() uint64 { return -uint64(o & 1) }

// registers hold the values of wires.
type registers []lanes

// where keeps the lanes in which the operand is true.
func (r registers) where(o operand, among *lanes) lanes {
	v, sign := &r[o.index()], o.sign()
	return lanes{
		(v[0] ^ sign) & among[0], (v[1] ^ sign) & among[1], (v[2] ^ sign) & among[2], (v[3] ^ sign) & among[3],
		(v[4] ^ sign) & among[4], (v[5] ^ sign) & among[5], (v[6] ^ sign) & among[6], (v[7] ^ sign) & among[7],
	}
}

func (r registers) holds(o operand, lane int) bool { return r[o.index()].has(lane) != (o&1 == 1) }
