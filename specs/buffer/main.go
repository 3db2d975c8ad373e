// Buffer runs a ring buffer at random, and logs its steps for Buffer.tla:
//
//	go run ./specs/buffer > run.ndjson
//	fathom conform specs/buffer/Buffer.tla --log run.ndjson
//
// With -bug, the consumer goes back to the first slot one step too early.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"math/rand/v2"
	"os"
)

const capacity = 3

type item struct {
	From  string `json:"from"`
	Value int    `json:"value"`
}

// A step is one line of the log. It never shows the queue: fathom works that out.
type step struct {
	Action string `json:"_action"`
	Args   []any  `json:"_args,omitempty"`
	Taken  *item  `json:"taken,omitempty"`
}

type ring struct {
	slots             [capacity]item
	read, write, size int
	bug               bool
}

func (r *ring) put(it item) step {
	r.slots[r.write] = it
	r.write, r.size = (r.write+1)%capacity, r.size+1
	return step{Action: "Put", Args: []any{it.From, it.Value}}
}

func (r *ring) take() step {
	it := r.slots[r.read]
	r.read, r.size = (r.read+1)%capacity, r.size-1
	if r.bug && r.read == capacity-1 {
		r.read = 0
	}
	return step{Action: "Take", Taken: &it}
}

func run(out io.Writer, steps int, bug bool) error {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // The same run each time is wanted.
	buffered, r := bufio.NewWriter(out), ring{bug: bug}
	encoder := json.NewEncoder(buffered)
	var err error
	for i := 0; i < steps && err == nil; i++ {
		if r.size == capacity || r.size > 0 && random.IntN(2) == 0 {
			err = encoder.Encode(r.take())
		} else {
			err = encoder.Encode(r.put(item{[]string{"p1", "p2"}[random.IntN(2)], random.IntN(4)}))
		}
	}
	return errors.Join(err, buffered.Flush())
}

func main() {
	steps, bug := flag.Int("steps", 1000, "the number of steps"), flag.Bool("bug", false, "switch the bug on")
	flag.Parse()
	if err := run(os.Stdout, *steps, *bug); err != nil {
		log.Fatal(err)
	}
}
