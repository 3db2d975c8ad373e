package intern_test

import (
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/intern"
)

func TestValuesAreFoundAfterTheirIndexIsTidiedAndSpilled(t *testing.T) {
	pool := &arena.Pool{Folder: t.TempDir()}
	defer pool.Close()
	table, err := intern.NewTable(pool, 1)
	if err != nil {
		t.Fatal(err)
	}
	var heap intern.Heap
	table.Heap(&heap, 0)
	share := func() (ids []intern.ID) {
		for i := range 300_000 {
			ids = append(ids, heap.Share(intern.Tuple, intern.None, []intern.ID{intern.SmallInt(i)}))
		}
		return ids
	}
	first, before := share(), pool.Resident()
	if table.Tidy(); pool.Resident() >= before {
		t.Errorf("tidying left all of %d bytes", before)
	}
	if err := pool.Spill(0); err != nil || pool.Resident() > 0 || table.IndexBytes() > 1<<20 {
		t.Errorf("%d bytes are left in the pool, and %d outside it: %v", pool.Resident(), table.IndexBytes(), err)
	}
	if !slices.Equal(share(), first) {
		t.Error("the values have other IDs")
	}
}
