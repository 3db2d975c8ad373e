package sweep

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

func randomRegisters(random *rand.Rand, n int) []lanes {
	r := make([]lanes, n)
	for i := 1; i < n; i++ {
		for k := range r[i] {
			r[i][k] = random.Uint64()
		}
	}
	return r
}

func randomOperand(random *rand.Rand, n int) operand {
	return register(random.IntN(n)) | operand(random.IntN(2))
}

func TestVectorKernelAgreesWithPlainWords(t *testing.T) {
	if vectorKernel() == nil {
		t.Skip("this processor has no vector kernel")
	}
	const n = 65
	for seed := range uint64(200) {
		var results [2][]lanes
		for i, k := range []*kernel{chooseKernel(nil), chooseKernel([]string{VectorKernel})} {
			random := rand.New(rand.NewPCG(seed, 1))
			r := randomRegisters(random, n)
			k.transpose((*[64]lanes)(r[1:]))
			gates := make([]gate, seed%40)
			for j := range gates {
				if gates[j] = and(register(random.IntN(n)), randomOperand(random, n), randomOperand(random, n)); random.IntN(5) == 0 || gates[j].out == never {
					gates[j] = and(never, randomOperand(random, 2), never)
					gates[j].b = operand(random.IntN(len(gates) - j))
				}
			}
			k.run(r, gates)
			transfers := make([]transfer, seed%9)
			for j := range transfers {
				transfers[j] = transfer{register(1 + 7*j), randomOperand(random, n)}
			}
			var less lanes
			k.compare(r, transfers, &less)
			k.assign(r, transfers, &less, make([]lanes, len(transfers)))
			results[i] = append(r, less)
		}
		if !slices.Equal(results[0], results[1]) {
			t.Fatalf("seed %d: the kernels differ", seed)
		}
	}
}

func TestTableHoldsEachStateOnceWhateverTheWriters(t *testing.T) {
	const states, words = 40_000, 2
	for _, without := range [][]string{nil, {VectorKernel}} {
		table := newTable(chooseKernel(without), words, 0)
		table.cores = func() int { return 3 }
		writers, indexes := []*writer{table.newWriter(), table.newWriter(), table.newWriter()}, make([][states]uint32, 3)
		var all []uint64
		for i := range uint64(states) {
			all = append(all, i%200, i/200)
		}
		var running sync.WaitGroup
		for i, w := range writers {
			running.Go(func() { w.add(all, 0, indexes[i][:]) })
		}
		running.Wait()
		if stored := writers[0].fresh + writers[1].fresh + writers[2].fresh; stored != states || indexes[0] != indexes[1] || indexes[0] != indexes[2] {
			t.Errorf("stored %d states, or the writers disagree on their indexes", stored)
		}
		for i, index := range indexes[0] {
			if !same(all[i*words:][:words], table.states(index, 1)) {
				t.Fatalf("state %d is not at its index", i)
			}
		}
		table.close()
	}
}

func BenchmarkGates(b *testing.B) {
	const n = 400
	random := rand.New(rand.NewPCG(1, 1))
	r, independent, chain := randomRegisters(random, n), make([]gate, 4096), make([]gate, 4096)
	for i := range independent {
		independent[i] = and(register(1+random.IntN(n-1)), randomOperand(random, n), randomOperand(random, n))
		chain[i] = and(register(1), register(1).not(), randomOperand(random, n))
	}
	for name, gates := range map[string][]gate{"independent": independent, "chain": chain} {
		for kind, k := range map[string]*kernel{"best": chooseKernel(nil), "words": chooseKernel([]string{VectorKernel})} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				for b.Loop() {
					k.run(r, gates)
				}
			})
		}
	}
}

func BenchmarkTable(b *testing.B) {
	const states, words = 1 << 20, 3
	all := make([]uint64, states*words)
	for i := range states {
		all[i*words] = uint64(i/4 + i%4*1000)
	}
	for b.Loop() {
		table := newTable(chooseKernel(nil), words, 0)
		table.newWriter().add(all, 0, nil)
		table.close()
	}
}
