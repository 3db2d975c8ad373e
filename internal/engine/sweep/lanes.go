package sweep

import "math/bits"

const (
	laneWords = 4
	laneCount = 64 * laneWords
	laneBits  = 8 // of a lane's number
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

func (l *lanes) and(m *lanes) lanes {
	return lanes{l[0] & m[0], l[1] & m[1], l[2] & m[2], l[3] & m[3]}
}

func (l *lanes) without(m *lanes) lanes {
	return lanes{l[0] &^ m[0], l[1] &^ m[1], l[2] &^ m[2], l[3] &^ m[3]}
}

func (l *lanes) inverse() lanes { return lanes{^l[0], ^l[1], ^l[2], ^l[3]} }

func (l *lanes) isEmpty() bool { return l[0]|l[1]|l[2]|l[3] == 0 }

func (l *lanes) has(lane int) bool { return l[lane/64]>>(lane%64)&1 == 1 }

// all yields the lanes in ascending order.
func (l *lanes) all(yield func(int) bool) {
	for i, word := range l {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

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

// transpose swaps bit i of word j with bit j of word i, by exchanging ever smaller blocks.
func transpose(square *[64]uint64) {
	mask := uint64(1)<<32 - 1
	for half := 32; half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := 0; i < 64; i = (i + half + 1) &^ half {
			low, high := &square[i&63], &square[(i+half)&63]
			swapped := (*low>>(half&63) ^ *high) & mask
			*low ^= swapped << (half & 63)
			*high ^= swapped
		}
	}
}
