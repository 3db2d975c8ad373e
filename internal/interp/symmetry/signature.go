package symmetry

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
)

// A signature describes a value without the names of its points. Permuting the points only permutes the
// bits of its occurring word and its words for the points.
type signature []uint32

const (
	idWord         = iota // the value
	occurringWord         // a bit for each point in it
	hashWord              // a hash that takes the points of a class for one
	firstPointWord        // for each point, a hash of the places where it occurs; 0 if there is none
)

// A signatureCache is a direct-mapped table of signatures.
type signatureCache struct {
	words []uint32
	shift uint8
}

const (
	minCacheBits = 10
	maxCacheBits = 16
)

func (c *Canonicaliser) resize(bits uint8) {
	c.signatures = signatureCache{make([]uint32, (firstPointWord+len(c.points))<<bits), 32 - bits}
	c.images, c.imageShift, c.misses = make([]image, 2<<bits), 63-bits, 0
}

// growCaches enlarges the caches once they have been filled several times.
func (c *Canonicaliser) growCaches() {
	if bits := 32 - c.signatures.shift; c.misses > 4<<bits && bits < maxCacheBits {
		c.resize(bits + 2)
	}
}

// Bytes is the memory of the caches.
func (c *Canonicaliser) Bytes() int64 { return int64(4*len(c.signatures.words) + 16*len(c.images)) }

// spread mixes the bits of a word, and keeps 0.
func spread(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	return (x ^ x>>15) * 0x846ca68b
}

// signature is valid until the next call.
func (c *Canonicaliser) signature(v intern.ID) signature {
	width := firstPointWord + len(c.points)
	s := c.signatures.words[int(uint32(v)*0x9e3779b1>>(c.signatures.shift&31))*width:][:width]
	if s[idWord] != uint32(v) {
		c.computeSignature(v, s)
	}
	return s
}

func (c *Canonicaliser) computeSignature(v intern.ID, cached signature) {
	var room, keyRoom [firstPointWord + MaxPoints]uint32
	s, key := room[:len(cached)], keyRoom[:len(cached)]
	c.misses++
	switch shape := c.heap.Shape(v); shape {
	case intern.Scalar, intern.LargeInt:
		s[hashWord] = uint32(v)
		if point := slices.Index(c.points, v); point >= 0 {
			s[occurringWord], s[hashWord], s[firstPointWord+point] = 1<<point, uint32(c.points[c.classStart[point]]), 1
		}
	default:
		s[hashWord] = uint32(shape)
		for i, item := range c.heap.Items(v) {
			switch shape {
			case intern.Tuple:
				key[hashWord] = uint32(i + 1)
			case intern.Function:
				copy(key, c.signature(c.heap.Key(v, i)))
			default:
			}
			addPair(s, key, c.signature(item))
		}
	}
	for i := hashWord; i < len(s); i++ {
		s[i] = spread(s[i])
	}
	s[idWord] = uint32(v)
	copy(cached, s)
}

// addPair adds up, so the order of the pairs does not matter.
func addPair(sum, key, item signature) {
	hash := spread(key[hashWord]*0x2c1b3c6d + item[hashWord] + 1)
	sum[hashWord] += hash
	occurring := key[occurringWord] | item[occurringWord]
	if sum[occurringWord] |= occurring; occurring == 0 {
		return
	}
	inKey, inItem := hash|1, hash*0x297a2d39|1
	key, item = key[:len(sum)], item[:len(sum)]
	for i := firstPointWord; i < len(sum); i++ {
		sum[i] += key[i]*inKey + item[i]*(inItem+key[i]<<1)
	}
}
