// Package arena holds large pointer-free tables outside Go's heap. A table grows in place, so it is
// never copied, the garbage collector neither scans it nor leaves room for it, and its older part
// can move to a file while its addresses stay the same.
package arena

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fathom/fathom/internal/circuit/pages"
)

// ErrFull says that a region cannot grow.
var ErrFull = errors.New("the table is full")

const (
	// pageSize is a multiple of every system's.
	pageSize = 1 << 16
	hugePage = 1 << 21
)

// Pool accounts for the memory of some regions. The zero Pool is empty, and has no folder.
type Pool struct {
	// Folder, if set, is where Spill puts its files.
	Folder string

	mutex    sync.Mutex
	regions  []*Region
	resident atomic.Int64
}

// Access says how a region is read, and so how much it suffers on disk.
type Access uint8

// The kinds of access, in the order in which regions are spilled.
const (
	Sequential Access = iota
	Recent            // mostly near the end
	Random
)

// Region is a range of addresses, of which a growing prefix can be used.
type Region struct {
	pool   *Pool
	access Access
	bytes  []byte
	// The bytes before spilled are discarded, in the file, or scratch; those from there to usable are resident.
	scratch, discarded, spilled, usable int
	file                                *os.File
}

// Reserve takes addresses for up to size bytes, or fewer if addresses are limited. The first scratch bytes
// can be used at once, and are neither counted nor spilled.
func (p *Pool) Reserve(size, scratch int, access Access) (*Region, error) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) == nil {
		size = int(min(uint64(size), limit.Cur/16))
	}
	scratch = roundUp(scratch, pageSize)
	bytes, err := unix.Mmap(-1, 0, scratch+roundUp(size, pageSize), unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrFull, err)
	}
	r := &Region{pool: p, access: access, bytes: bytes, scratch: scratch, discarded: scratch, spilled: scratch, usable: scratch}
	p.mutex.Lock()
	p.regions = append(p.regions, r)
	p.mutex.Unlock()
	if len(bytes) > scratch+hugePage {
		pages.PreferHuge(bytes[scratch+hugePage:])
	}
	return r, r.permit(0, scratch)
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (r *Region) permit(from, to int) error {
	if from == to {
		return nil
	}
	if err := unix.Mprotect(r.bytes[from:to], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return nil
}

// View is the whole region as a slice. Only the part that Grow has covered may be touched; it starts as zeros.
func View[T ~uint32 | ~uint64](r *Region) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(r.bytes))), len(r.bytes)/int(unsafe.Sizeof(T(0))))
}

// Grow makes the first size bytes usable. Calls for one region must not overlap.
func (r *Region) Grow(size int) error {
	switch {
	case size <= r.usable:
		return nil
	case size > len(r.bytes):
		return ErrFull
	}
	end := roundUp(size, pageSize)
	if size > r.scratch+hugePage {
		// The system uses a huge page only where all of it is permitted.
		start := int(uintptr(unsafe.Pointer(unsafe.SliceData(r.bytes))))
		end = min(len(r.bytes), roundUp(start+size, hugePage)-start)
	}
	if err := r.permit(r.usable, end); err != nil {
		return err
	}
	r.pool.resident.Add(int64(end - r.usable))
	r.usable = end
	return nil
}

// Discard gives back the memory of the bytes before end, which are not read again.
func (r *Region) Discard(end int) error {
	if end = end / pageSize * pageSize; end <= r.discarded {
		return nil
	}
	if err := r.remap(r.discarded, end, -1, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil {
		return err
	}
	r.pool.resident.Add(-int64(max(0, end-r.spilled)))
	r.discarded, r.spilled = end, max(end, r.spilled)
	return nil
}

// remap replaces what backs some bytes. A file holds them at their own offset.
func (r *Region) remap(from, to, file, protection, flags int) error {
	offset := int64(from)
	if file < 0 {
		offset = 0
	}
	_, err := unix.MmapPtr(file, offset, unsafe.Pointer(&r.bytes[from]), uintptr(to-from), protection, flags|unix.MAP_FIXED)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return nil
}

// Close frees the region, and its file. No view of it may be used afterwards.
func (r *Region) Close() {
	r.pool.mutex.Lock()
	r.pool.regions = slices.DeleteFunc(r.pool.regions, func(other *Region) bool { return other == r })
	r.pool.mutex.Unlock()
	r.pool.resident.Add(-int64(r.usable - r.spilled))
	// Neither call can lose anything that is still wanted.
	_ = unix.Munmap(r.bytes)
	if r.file != nil {
		_ = r.file.Close()
	}
}

// Resident is the number of usable bytes that are not in a file.
func (p *Pool) Resident() int64 { return p.resident.Load() }

// Close closes every region.
func (p *Pool) Close() {
	for len(p.regions) > 0 {
		p.regions[0].Close()
	}
}
