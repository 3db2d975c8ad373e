package sweep

import (
	"slices"
	"sync/atomic"
)

// VectorKernel is the name under which the vector instructions can be switched off.
const VectorKernel = "vector-kernel"

// A gate is out = (a XOR signA) AND (b XOR signB), with each sign 0 or -1. If out is never, the gate
// is a jump instead: where a XOR signA is false in all lanes, the next b gates are skipped.
// The assembly code relies on this layout.
type gate struct {
	out, a, b    operand
	signA, signB int16
}

func and(out, a, b operand) gate { return gate{out, a &^ 1, b &^ 1, -int16(a & 1), -int16(b & 1)} }

// A transfer is a bit of the state with the value that a renaming gives it.
type transfer struct{ bit, value operand }

// A probe is the search for one state in the table: where to look next, and the tag to look for.
type probe struct{ at, tag uint32 }

// A kernel is the inner loops. The one in this file uses plain words, and is the reference for the others.
type kernel struct {
	run func(r []lanes, gates []gate)
	// transpose swaps bit i of square[j][k] with bit j of square[i][k].
	transpose func(square *[64]lanes)
	// compare sets less to the lanes in which the values come before the bits, the last one being the most significant.
	compare func(r []lanes, transfers []transfer, less *lanes)
	// assign gives the bits their values in some lanes, all at once. The scratch has a place for each transfer.
	assign func(r []lanes, transfers []transfer, where *lanes, scratch []lanes)
	// seek loads the bucket of each probe. It may move the probe on, within it, past slots that have other tags.
	seek func(slots []uint32, probes []probe, indexMask uint32)
}

func chooseKernel(without []string) *kernel {
	if k := vectorKernel(); k != nil && !slices.Contains(without, VectorKernel) {
		return k
	}
	return &kernel{runWords, transposeWords, compareWords, assignWords, seekWords}
}

func runWords(r []lanes, gates []gate) {
	for i := 0; i < len(gates); i++ {
		g := &gates[i]
		a, x := &r[g.a.index()], uint64(g.signA)
		if g.out == never {
			if (a[0]^x)|(a[1]^x)|(a[2]^x)|(a[3]^x)|(a[4]^x)|(a[5]^x)|(a[6]^x)|(a[7]^x) == 0 {
				i += int(g.b)
			}
			continue
		}
		out, b, y := &r[g.out.index()], &r[g.b.index()], uint64(g.signB)
		out[0], out[1], out[2], out[3] = (a[0]^x)&(b[0]^y), (a[1]^x)&(b[1]^y), (a[2]^x)&(b[2]^y), (a[3]^x)&(b[3]^y)
		out[4], out[5], out[6], out[7] = (a[4]^x)&(b[4]^y), (a[5]^x)&(b[5]^y), (a[6]^x)&(b[6]^y), (a[7]^x)&(b[7]^y)
	}
}

// transposeWords exchanges ever smaller blocks.
func transposeWords(square *[64]lanes) {
	mask := uint64(1)<<32 - 1
	for half := 32; half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := 0; i < 64; i = (i + half + 1) &^ half {
			low, high := &square[i&63], &square[(i+half)&63]
			for k := range low {
				swapped := (low[k]>>(half&63) ^ high[k]) & mask
				low[k] ^= swapped << (half & 63)
				high[k] ^= swapped
			}
		}
	}
}

func compareWords(r []lanes, transfers []transfer, less *lanes) {
	*less = lanes{}
	for _, t := range transfers {
		bit, value, sign := &r[t.bit.index()], &r[t.value.index()], t.value.sign()
		for k := range less {
			less[k] ^= (less[k] ^ bit[k]) & (bit[k] ^ value[k] ^ sign)
		}
	}
}

func assignWords(r []lanes, transfers []transfer, where *lanes, scratch []lanes) {
	for i, t := range transfers {
		bit, value, sign := &r[t.bit.index()], &r[t.value.index()], t.value.sign()
		for k := range where {
			scratch[i][k] = bit[k] ^ (bit[k]^value[k]^sign)&where[k]
		}
	}
	for i, t := range transfers {
		r[t.bit.index()] = scratch[i]
	}
}

// seekWords has no branches, so that its cache misses overlap.
func seekWords(slots []uint32, probes []probe, _ uint32) {
	for _, p := range probes {
		atomic.LoadUint32(&slots[p.at])
	}
}
