// Package bdd is reduced ordered binary decision diagrams with complement edges (Bryant, 1986; Brace,
// Rudell and Bryant, 1990), and the operations of a search for reachable states.
//
// A Manager has no global state, counts its work, and can be stopped inside any operation. It has no
// reference counts: see Region. The order of its variables is fixed; Sift finds a better one for the
// next Manager.
package bdd

import (
	"errors"
	"math"

	"github.com/fathom/fathom/internal/circuit/pages"
)

// Node is a Boolean function: a vertex of its Manager, negated if the low bit is set.
type Node uint32

// The constant functions.
const (
	False Node = 0
	True  Node = 1
)

// Not negates a function.
func (n Node) Not() Node { return n ^ 1 }

// Level is a variable and its place in the order, the top first. Levels need not be consecutive.
// In a Relation, an even level is a bit of the state, and the odd level after it is that bit in the next state.
type Level uint32

const bottom Level = math.MaxUint32 - 1

// A vertex is newer than its children, and its low child is never negated.
type vertex struct {
	level     Level
	low, high Node
	// next is an older vertex in the same bucket, or 0.
	next uint32
}

// BytesPerNode bounds the memory of a Manager, with its tables and while they grow.
const BytesPerNode = 64

// ErrNodes says that an operation needs more than Limits.Nodes.
var ErrNodes = errors.New("too many nodes")

// ErrSteps says that an operation needs more steps than Try allowed.
var ErrSteps = errors.New("too many steps")

// Limits bound a Manager.
type Limits struct {
	// Nodes is the most vertices that may exist at one time.
	Nodes int
	// Garbage is the fewest new vertices that are worth a collection, while Nodes is far away.
	Garbage int
	// Poll, if set, is called about once a millisecond. Its error stops the operation.
	Poll func() error
}

// Manager owns diagrams. It is for one goroutine, and its operations must be called inside Try.
type Manager struct {
	limits   Limits
	vertices []vertex
	buckets  []uint32
	cache    []cacheEntry
	// steps counts the cache misses.
	steps, maxSteps int64
	// relations counts the identities that have been given to the suffixes of Partitions.
	relations Node
}

const (
	firstBuckets      = 1 << 10
	maxNodes          = 1 << (operationShift - 1)
	stepsBetweenPolls = 1 << 13
)

// NewManager returns a manager that holds only the constants.
func NewManager(limits Limits) *Manager {
	limits.Nodes = min(limits.Nodes, maxNodes)
	return &Manager{
		limits: limits, vertices: []vertex{{level: bottom}}, maxSteps: math.MaxInt64,
		buckets: make([]uint32, firstBuckets), cache: make([]cacheEntry, firstBuckets),
	}
}

// A stop unwinds an operation.
type stop struct{ error }

// Try runs work for at most that many steps. Its error is ErrSteps, ErrNodes or that of Limits.Poll.
// The Manager can be used after an error.
func (m *Manager) Try(steps int64, work func()) (err error) {
	outer := m.maxSteps
	m.maxSteps = m.steps + min(steps, outer-m.steps)
	defer func() {
		m.maxSteps = outer
		if cause := recover(); cause != nil {
			stopped, ok := cause.(stop)
			if !ok {
				panic(cause)
			}
			err = stopped.error
		}
	}()
	work()
	return nil
}

// Stop ends the innermost Try with an error.
func (*Manager) Stop(err error) { panic(stop{err}) }

// Steps measures the work so far. It does not depend on the clock.
func (m *Manager) Steps() int64 { return m.steps }

// Step counts one unit of work. A caller's own long loop uses it to be stopped as an operation is.
func (m *Manager) Step() {
	if m.steps++; m.steps%stepsBetweenPolls == 0 || m.steps > m.maxSteps {
		m.poll()
	}
}

func (m *Manager) poll() {
	if m.steps > m.maxSteps {
		panic(stop{ErrSteps})
	}
	if m.limits.Poll != nil {
		if err := m.limits.Poll(); err != nil {
			panic(stop{err})
		}
	}
}

// Var is the function that is true where the variable is.
func (m *Manager) Var(level Level) Node { return m.node(level, False, True) }

func (m *Manager) level(n Node) Level { return m.vertices[n>>1].level }

// cofactors takes a level that is not below the function's top.
func (m *Manager) cofactors(n Node, level Level) (low, high Node) {
	if v := &m.vertices[n>>1]; v.level == level {
		return v.low ^ n&1, v.high ^ n&1
	}
	return n, n
}

func hash(a, b, c uint32) uint32 {
	return uint32(((uint64(a)<<32|uint64(b))*0x9e3779b97f4a7c15 + uint64(c)*0xd6e8feb86659fd93) >> 32)
}

func (m *Manager) bucket(v *vertex) *uint32 {
	return &m.buckets[hash(uint32(v.low), uint32(v.high), uint32(v.level))&uint32(len(m.buckets)-1)]
}

func (m *Manager) node(level Level, low, high Node) Node {
	if low == high {
		return low
	}
	sign := low & 1
	wanted := vertex{level: level, low: low ^ sign, high: high ^ sign}
	bucket := m.bucket(&wanted)
	for i := *bucket; i != 0; i = m.vertices[i].next {
		if v := &m.vertices[i]; v.low == wanted.low && v.high == wanted.high && v.level == level {
			return Node(i<<1) | sign
		}
	}
	index := len(m.vertices)
	if index >= m.limits.Nodes {
		panic(stop{ErrNodes})
	}
	wanted.next, *bucket = *bucket, uint32(index)
	if m.vertices = append(m.vertices, wanted); index+1 == len(m.buckets) {
		m.grow()
	}
	return Node(index<<1) | sign
}

func (m *Manager) link(index int) {
	v := &m.vertices[index]
	bucket := m.bucket(v)
	v.next, *bucket = *bucket, uint32(index)
}

func (m *Manager) grow() {
	m.buckets = pages.Make[uint32](2 * len(m.buckets))
	m.vertices = append(pages.Make[vertex](min(len(m.buckets), m.limits.Nodes))[:0], m.vertices...)
	for i := 1; i < len(m.vertices); i++ {
		m.link(i)
	}
	m.growCache(min(len(m.buckets), m.limits.Nodes))
}
