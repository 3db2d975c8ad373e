package assemble

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fathom/fathom/encode/internal/layout"
	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// mailbox has a set and a bag of messages of several variants, which move between the two.
const mailbox = `EXTENDS Integers, Sequences, FiniteSets, TLC, Bags, BagsExt, FiniteSetsExt
CONSTANTS A, B, C
VARIABLES set, bag, log, term
Node == {A, B, C}
Init == set = {} /\ bag = EmptyBag /\ log = [n \in Node |-> <<>>] /\ term = [n \in Node |-> 0]
Offer(n, d) == [kind |-> "offer", from |-> n, to |-> d, term |-> term[n], log |-> log[n]]
Tick(n) == term[n] < 4 /\ term' = [term EXCEPT ![n] = @ + 1] /\ UNCHANGED <<set, bag, log>>
Write(n) == Len(log[n]) < 2 /\ log' = [log EXCEPT ![n] = Append(@, term[n])] /\ UNCHANGED <<set, bag, term>>
Send(n) == Cardinality(set) < 4 /\ set' = set \cup {Offer(n, d) : d \in Node \ {n}} /\ UNCHANGED <<bag, log, term>>
Queue == \E m \in set : BagCardinality(bag) < 3 /\ set' = set \ {m} /\ bag' = BagAdd(bag, m) /\ UNCHANGED <<log, term>>
Answer == \E m \in DOMAIN bag :
  /\ m.kind = "offer" /\ m.term >= term[m.to]
  /\ bag' = (bag (-) (m :> 1)) (+) ([kind |-> "ack", to |-> m.from, size |-> Len(m.log)] :> 1)
  /\ log' = [log EXCEPT ![m.to] = m.log] /\ UNCHANGED <<set, term>>
Adopt(n) == LET offers == {m \in set : m.to = n} IN
  /\ offers # {}
  /\ log' = [log EXCEPT ![n] = (CHOOSE m \in offers : \A k \in offers : k.term <= m.term).log]
  /\ UNCHANGED <<set, bag, term>>
Crash(n) == /\ bag' = FoldBag(LAMBDA kept, m : IF m.to = n THEN kept ELSE BagAdd(kept, m), EmptyBag, bag)
            /\ set' = {m \in set : m.from # n} /\ UNCHANGED <<log, term>>
Next == Queue \/ Answer \/ \E n \in Node : Tick(n) \/ Write(n) \/ Send(n) \/ Adopt(n) \/ Crash(n)`

func loadMailbox(t testing.TB) (*model.Model, []value.State) {
	t.Helper()
	m := load(t, mailbox, "CONSTANTS A = A B = B C = C")
	return m, walk.Sample(t.Context(), m, walk.Sampling{Length: 25, Budget: 1500})
}

// successorsOf lists where the system goes from a state, and the states that it escapes to.
func successorsOf(encoding *encoded.Model, state system.State) (next []system.State, escapes bool) {
	for i, action := range encoding.System.Actions {
		escapes = escapes || encoding.System.Fires(state, system.Move{Action: i}, encoding.Escape.Steps)
		if after, enabled := encoding.System.Apply(state, action, nil); enabled {
			next = append(next, after)
		}
	}
	return next, escapes
}

// The walk is that of the circuit, so that it meets members in whatever slots the actions put them.
func TestSlotsAgreeWithTheInterpreter(t *testing.T) {
	m, samples := loadMailbox(t)
	encoding := encode(t, m, encoded.Options{Samples: samples, Slots: true})
	if !encoding.Slotted || len(encoding.Refusals) > 0 {
		t.Fatalf("slotted is %t, with %d refusals", encoding.Slotted, len(encoding.Refusals))
	}
	interpreter, random, exact := eval.New(t.Context(), m.Spec), rand.New(rand.NewPCG(1, 1)), 0
	state, _ := encoding.Encode(samples[0])
	for step := range 60 {
		if restart, fits := encoding.Encode(samples[random.IntN(len(samples))]); fits && step%6 == 5 {
			state = restart
		}
		decoded, want, got := encoding.Decode(state), outcomes{}, outcomes{}
		if err := interpreter.Successors(m.Next, decoded, func(s eval.Step) bool { want[fmt.Sprint(s.State)] = true; return true }); err != nil {
			t.Fatal(err)
		}
		next, escapes := successorsOf(encoding, state)
		for _, after := range next {
			if got[fmt.Sprint(encoding.Decode(after))] = true; !want[fmt.Sprint(encoding.Decode(after))] {
				t.Fatalf("from %v the circuit goes to %v", decoded, encoding.Decode(after))
			}
		}
		if !escapes {
			if exact++; len(got) != len(want) {
				t.Fatalf("from %v the circuit has %d successors, and the interpreter %d", decoded, len(got), len(want))
			}
		}
		state = next[random.IntN(len(next))]
	}
	if exact < 20 {
		t.Errorf("only %d states did not escape", exact)
	}
}

func TestWideningGivesAPoolMoreSlots(t *testing.T) {
	m, samples := loadMailbox(t)
	encoding := encode(t, m, encoded.Options{Samples: samples, Slots: true})
	spec := spectest.Load(t, "---- MODULE M ----\n"+mailbox+`
Crowded == /\ set = [kind : {"offer"}, from : {A}, to : {B}, term : {0}, log : [1..2 -> 0..2]] \cup {C}
           /\ bag = EmptyBag /\ log = [n \in Node |-> <<>>] /\ term = [n \in Node |-> 0]
====`, "INIT Crowded NEXT Next CONSTANTS A = A B = B C = C")
	var crowded value.State
	if err := eval.New(t.Context(), spec).Initial(spec.Init, func(s eval.Step) bool { crowded = slices.Clone(s.State); return false }); err != nil {
		t.Fatal(err)
	}
	for i, v := range crowded {
		crowded[i] = value.Map(v, func(atom value.Value) value.Value {
			switch atom := atom.(type) {
			case *value.Model:
				return m.Spec.Names.Model(atom.Name)
			case *value.String:
				return m.Spec.Names.String(atom.Text)
			}
			return atom
		})
	}
	wider, grew := encoding.Layout.Widen([]value.State{crowded})
	if _, fits := encoding.Encode(crowded); fits || !grew {
		t.Fatalf("the state fits: %t; the layout grew: %t", fits, grew)
	}
	encoding = encode(t, m, encoded.Options{Layout: wider})
	if bits, fits := encoding.Encode(crowded); !fits || !encoding.Decode(bits).Equal(crowded) {
		t.Errorf("%v does not fit the wider layout", crowded)
	}
}

func TestSlotsCanBeSwitchedOff(t *testing.T) {
	m := load(t, "EXTENDS Integers\nVARIABLE x\nInit == x = {[a |-> n, b |-> n, c |-> n] : n \\in 1..9}\nNext == x' = x", "")
	if !encode(t, m, encoded.Options{Slots: true}).Slotted || encode(t, m, encoded.Options{Slots: true, Without: []string{encoded.Slots}}).Slotted {
		t.Error("slots are not used exactly where they are switched on")
	}
}

func BenchmarkEncodingSlots(b *testing.B) {
	m, samples := loadMailbox(b)
	for b.Loop() {
		encode(b, m, encoded.Options{Samples: samples, Slots: true})
	}
}

// Here p is held in slots, so that random expressions read it there and store into it.
func TestRandomExpressionsAgreeOnSlots(t *testing.T) {
	const pool = 9 // the index of p
	var n tally
	for seed := range *seeds / 3 {
		g, definitions, config := newGenerator(seed, 0), "", "INVARIANTS"
		for i := range 60 {
			definitions += fmt.Sprintf("E%d == %s\n", i, g.write([]string{"pool", "bool", "pool", "rec", "pairs"}[i%5], 1+i%4, nil))
			config += fmt.Sprint(" E", i)
		}
		b := newBench(t, seed, definitions, config).withSlots(t)
		for i, e := range b.model.Spec.Invariants {
			difference := b.compareValues(e.Expr, &n)
			if difference == "" && (i%5 == 0 || i%5 == 2) {
				difference = b.compareStored(e.Expr, pool)
			}
			if difference != "" {
				t.Errorf("seed %d: %s\n%s", seed, e.Expr.Def.Body.Span.Text(), difference)
			}
		}
	}
	if n.values < 2*(n.errors+n.skipped) {
		t.Errorf("the comparison is too weak: %+v", n)
	}
}

// withSlots returns a bench for the same states.
func (b *bench) withSlots(t *testing.T) *bench {
	t.Helper()
	var samples []value.State
	for _, state := range b.states {
		samples = append(samples, b.vector.Decode(state))
	}
	v := partial.New(t.Context(), b.model.Spec, partial.Constants{})
	l, _ := b.layout.Slotted().With(samples, layout.LargestSample, v.Watch)
	d := newDraft(v, b.model, l.Arranged(v.Watch))
	encoding := d.finish()
	slotted := &bench{draft: d, interpreter: b.interpreter, system: encoding.System}
	for _, sample := range samples {
		state, fits := encoding.Encode(sample)
		if !fits || !encoding.Slotted {
			t.Fatalf("%v is not held in slots", sample)
		}
		slotted.states = append(slotted.states, state)
	}
	return slotted
}

// compareStored gives a variable the value of e, and reads it back wherever it fits.
func (b *bench) compareStored(e *model.Expr, variable int) string {
	var stored layout.Stored
	faults := b.Capture(func() {
		symbolic, own := b.Value(e, b.now, nil)
		b.Raise(own)
		stored = b.vector.Store(variable, symbolic)
	})
	for _, state := range b.states {
		if valuation := b.valuation(state, nil, 0); !valuation.Holds(b.Sound(faults)) || valuation.Holds(stored.Overflow) {
			continue
		}
		after, _ := b.system.Apply(state, system.Action{Guard: term.True, Writes: stored.Writes}, nil)
		want, _ := b.interpreter.Value(e, b.vector.Decode(state), nil)
		if got := b.vector.Decode(after)[variable]; !value.Equal(got, want) {
			return fmt.Sprintf("in %v\nstored %v, not %v", b.vector.Decode(state), got, want)
		}
	}
	return ""
}
