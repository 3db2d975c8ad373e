package eval

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A memo remembers the values of a costly expression by its inputs. Most expressions read only a few
// variables, whose values recur in many states. It is switched off for a while when it saves little.
type memo struct {
	*site
	e     *model.Expr
	scope *scope

	inputs
	// distances lead to the cells of the locals.
	distances []int
	width     int
	// Each row of the table holds the inputs and then the value.
	table  []value.Value
	hashes []uint64

	bypasses, backoff int
	lookups, hits     int
	work              uint64 // of the misses, in ticks
}

const (
	memoWindow  = 512 // lookups between two calls of adapt, and calls before the first
	memoMinRows = 256
	memoMaxRows = 1 << 14
)

// mayBeCostly picks the operators that loop.
func mayBeCostly(e *model.Expr) bool {
	switch e.Op {
	case model.Forall, model.Exists, model.Choose, model.Filter, model.Image, model.Function, model.Fold, model.BigUnion,
		model.Subseteq, model.Enabled:
		return !isConstant(e)
	case model.In:
		return !isConstant(e) && e.Args[1].Op != model.Literal && e.Args[1].Op != model.Var && e.Args[1].Op != model.Range
	case model.Call:
		return !isConstant(e) && e.Def.Recursive
	default:
		return false
	}
}

func (in *Interpreter) newMemo(e *model.Expr, sc *scope) *memo {
	return &memo{site: in.at(e), e: e, scope: sc, bypasses: memoWindow, backoff: memoWindow}
}

func (in *Interpreter) memoiseValue(e *model.Expr, sc *scope, compute code) code {
	if !mayBeCostly(e) || isConnective(e.Op) {
		return compute
	}
	m := in.newMemo(e, sc)
	return func(env *cell) value.Value {
		if m.bypasses > 0 {
			m.bypasses--
			return compute(env)
		}
		return m.get(env, compute)
	}
}

func (in *Interpreter) memoiseTruth(e *model.Expr, sc *scope, holds test) test {
	if !mayBeCostly(e) || e.Effects != 0 {
		return holds
	}
	m, compute := in.newMemo(e, sc), func(env *cell) value.Value { return value.Bool(holds(env)) }
	return func(env *cell) bool {
		// A search that catches faults yields them as steps, which a cached value would not do.
		if m.bypasses > 0 || in.catching {
			m.bypasses--
			return holds(env)
		}
		return m.boolean(m.get(env, compute))
	}
}

func (m *memo) get(env *cell, compute code) value.Value {
	if m.table == nil {
		m.allocate()
	}
	if m.lookups++; m.lookups > memoWindow {
		m.adapt()
	}
	start := len(m.scratch)
	hash, ok := m.gather(env)
	if !ok || m.table == nil {
		m.scratch = m.scratch[:start]
		return compute(env)
	}
	if row, i := m.row(hash); m.hashes[i] == hash && row[m.width] != nil && slices.EqualFunc(row[:m.width], m.scratch[start:], value.Equal) {
		m.hits, m.scratch = m.hits+1, m.scratch[:start]
		return row[m.width]
	}
	before := m.ticks
	v := compute(env)
	m.work += m.ticks - before
	// The expression may be recursive, and so have switched its own memo off by now.
	if m.table != nil && !isLazy(v) {
		row, i := m.row(hash)
		m.hashes[i], row[copy(row, m.scratch[start:])] = hash, v
	}
	m.scratch = m.scratch[:start]
	return v
}

func (m *memo) row(hash uint64) ([]value.Value, int) {
	i := int(hash>>32) & (len(m.hashes) - 1)
	return m.table[i*(m.width+1) : (i+1)*(m.width+1)], i
}

func (m *memo) allocate() {
	m.inputs, m.distances = inputsOf(m.e), nil
	for _, local := range m.locals {
		_, distance := m.scope.resolve(local)
		m.distances = append(m.distances, distance)
	}
	if m.width = len(m.variables) + len(m.locals); m.e.Level >= model.ActionLevel {
		m.width += len(m.variables)
	}
	m.resize(memoMinRows)
}

func (m *memo) resize(rows int) {
	table, hashes := m.table, m.hashes
	m.table, m.hashes = make([]value.Value, rows*(m.width+1)), make([]uint64, rows)
	for old, hash := range hashes {
		if values := table[old*(m.width+1):][:m.width+1]; values[m.width] != nil {
			row, i := m.row(hash)
			m.hashes[i] = hash
			copy(row, values)
		}
	}
}

// adapt enlarges the table, or switches it off for a while if the hits save less work than the lookups cost.
func (m *memo) adapt() {
	misses := max(m.lookups-m.hits, 1)
	saved, spent := float64(m.hits)*float64(m.work)/float64(misses), float64(m.lookups*(m.width+2))/2
	switch {
	case m.hits < m.lookups*7/8 && saved < spent:
		m.backoff = min(2*m.backoff, math.MaxInt32)
		m.bypasses, m.table, m.hashes = m.backoff, nil, nil
	case m.hits < m.lookups*15/16 && len(m.hashes) < memoMaxRows:
		m.resize(2 * len(m.hashes))
	}
	m.lookups, m.hits, m.work = 0, 0, 0
}

// gather puts the inputs on the scratch stack. It reports false if one is no plain value.
func (m *memo) gather(env *cell) (hash uint64, ok bool) {
	start := len(m.scratch)
	ok = m.gatherVariables(m.now)
	if m.e.Level >= model.ActionLevel {
		m.nextReads++
		ok = ok && m.gatherVariables(m.next)
	}
	for i := 0; ok && i < len(m.distances); i++ {
		c := env.up(m.distances[i])
		v := c.value
		if c.closure != nil {
			v = m.peek(c, m.locals[i])
		}
		ok, m.scratch = v != nil && !isLazy(v), append(m.scratch, v)
	}
	if !ok {
		return 0, false
	}
	return value.State(m.scratch[start:]).Hash(), true
}

func (m *memo) gatherVariables(state value.State) bool {
	if len(state) > len(m.Interpreter.variables) {
		return false // The values of mapped variables are not among the inputs.
	}
	for _, index := range m.variables {
		if index >= len(state) || state[index] == nil {
			return false
		}
		m.scratch = append(m.scratch, state[index])
	}
	return true
}

// peek is the value of a name, or nil if the expression may use it as more than that: as an
// operator, under a prime, or as a formula whose disjuncts are all tried.
func (m *memo) peek(c *cell, local *model.Local) (v value.Value) {
	if m.primes || local.Arity > 0 {
		return nil
	}
	if c.stamp == m.view {
		v = c.value
	} else if m.try(func() { v = m.force(c, 1) }) != nil {
		// The expression itself may never have asked for it.
		m.bypasses = math.MaxInt
	}
	if _, formula := v.(value.Bool); formula {
		return nil
	}
	return v
}
