package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	// namedRegister starts the name of a register that is not a number.
	namedRegister    = "s:"
	possibleRegister = namedRegister + "_possible"
)

// Follow gives Locate a behaviour.
func (p *Progress) Follow(states []value.State) {
	p.along, p.places = states, map[*value.Value]int{}
	for i, state := range states {
		if len(state) > 0 {
			p.places[&state[0]] = i + 1
		}
	}
}

// Locate sets Level and Behaviour for one of the very states that Follow was given, or for nil before the
// first. Without such a behaviour it does nothing.
func (p *Progress) Locate(state value.State) {
	if p == nil || p.places == nil {
		return
	}
	if p.Level = 0; len(state) > 0 {
		p.Level = p.places[&state[0]]
	}
	p.Behaviour = func() []value.State { return p.along[:p.Level] }
}

func (s *site) progress() *Progress {
	if s.Progress == nil {
		panic(s.fault(source.Unsupported, shorten(s.span.Text())+" depends on the course of a search, which this command does not have",
			"Use check or prove, or override the definition in the config."))
	}
	return s.Progress
}

// tlcGet is TLCGet and, with a second operand, TLCGetOrDefault.
func (s *site) tlcGet(args []value.Value) value.Value {
	if key, ok := args[0].(*value.String); ok && len(args) == 1 && !isRegister(key) {
		return s.statistic(key.Text)
	}
	s.requireRegister(args[0])
	if i := s.progress().find(args[0]); i >= 0 {
		return s.Progress.registers[i].Value
	}
	if len(args) == 1 {
		panic(s.fault(source.Evaluation, "register "+brief(args[0])+" is read before it is set", "Set it with TLCSet in an ASSUME."))
	}
	return args[1]
}

func isRegister(key value.Value) bool {
	if name, ok := key.(*value.String); ok {
		return strings.HasPrefix(name.Text, namedRegister)
	}
	n, ok := key.(value.Int)
	return ok && n >= 0
}

func (s *site) requireRegister(key value.Value) {
	if !isRegister(key) {
		panic(s.expected(`a register: a natural number, or a string that starts with "s:"`, key))
	}
}

func (s *site) tlcSet(args []value.Value) value.Value {
	p, key, v := s.progress(), args[0], s.plain(args[1])
	if p.readOnly {
		panic(s.fault(source.Unsupported, "TLCSet cannot be repeated", ""))
	}
	if name, ok := key.(*value.String); ok && (name.Text == "exit" || name.Text == "pause") {
		p.Exit = p.Exit || name.Text == "exit" && v == value.Bool(true)
	} else {
		s.requireRegister(key)
		p.set(key, v)
	}
	return value.Bool(true)
}

// CountPossible records one evaluation of a _POSSIBLE in the register in which TLC counts the true ones.
func (in *Interpreter) CountPossible(name string, holds bool) {
	p, key := in.Progress, in.names.String(possibleRegister)
	if p.possible == nil {
		p.possible = map[string]value.Value{}
	}
	count, known := p.possible[name].(value.Int)
	if holds {
		count++
	} else if known {
		return
	}
	p.possible[name] = count
	p.set(key, in.record(p.possible))
}

// find is the index of a register, or -1 if it has not been set.
func (p *Progress) find(key value.Value) int {
	return slices.IndexFunc(p.registers, func(register value.Pair) bool { return register.Key == key })
}

func (p *Progress) set(key, v value.Value) {
	if i := p.find(key); i >= 0 {
		p.registers[i].Value = v
	} else {
		p.registers = append(p.registers, value.Pair{Key: key, Value: v})
	}
}

func (s *site) statistic(key string) value.Value {
	switch key {
	case "config":
		return s.config()
	case "level":
		return value.Int(s.progress().Level + int(s.view&1))
	case "stats":
		return s.record(s.progress().counts())
	case "all", "all:named":
		// Each register has one value for each worker, and there is one worker.
		var all []value.Pair
		for _, register := range s.progress().registers {
			if (register.Key.Kind() == value.KindInt) == (key == "all") {
				all = append(all, value.Pair{Key: register.Key, Value: value.NewTuple(register.Value)})
			}
		}
		return value.FuncOf(all)
	}
	if count := s.progress().counts()[key]; count != nil {
		return count
	}
	panic(s.fault(source.Unsupported, `TLCGet("`+shorten(key)+`") is not supported`,
		`The keys are "level", "config", "stats", "diameter", "distinct", "generated", "queue", "duration", "all" and the registers.`))
}

// counts has a duration of 0, because no verdict may depend on the clock.
func (p *Progress) counts() map[string]value.Value {
	counts := map[string]value.Value{
		"diameter": value.Int(p.Diameter), "generated": value.Int(p.Generated), "distinct": value.Int(p.Distinct),
		"initial": value.Int(p.Initial), "queue": value.Int(p.Queue), "duration": value.Int(0), "worker": value.Int(0),
	}
	if p.Simulating {
		counts["traces"] = value.Int(p.Diameter)
	}
	return counts
}

func (s *site) config() value.Value {
	mode := "bfs"
	if s.Progress != nil && s.Progress.Simulating {
		mode = "simulate"
	}
	return s.record(map[string]value.Value{
		"mode": s.names.String(mode), "deadlock": value.Bool(s.spec.CheckDeadlock), "worker": value.Int(1),
		"seed": s.names.String("0"), "fingerprint": s.names.String("0"), "install": s.names.String(""),
	})
}

func (in *Interpreter) record(fields map[string]value.Value) value.Value {
	var pairs []value.Pair
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		pairs = append(pairs, value.Pair{Key: in.names.String(name), Value: fields[name]})
	}
	return value.FuncOf(pairs)
}

// behaviour is TLCExt's Trace.
func (s *site) behaviour([]value.Value) value.Value {
	if s.progress().Behaviour == nil {
		panic(s.fault(source.Unsupported, "Trace has no value here", "Use it in an action, an invariant or the ALIAS, under check or prove."))
	}
	var records []value.Value
	for _, state := range s.Progress.Behaviour() {
		s.charge(len(state))
		fields := map[string]value.Value{}
		for _, variable := range s.spec.Variables {
			fields[variable.Name] = state[variable.Index]
		}
		records = append(records, s.record(fields))
	}
	return value.NewTuple(records...)
}
