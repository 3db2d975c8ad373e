package arena

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// Spill moves the oldest parts of regions to files in the Folder, until at most resident bytes are
// left in memory. Nothing may use the regions meanwhile.
func (p *Pool) Spill(resident int64) error {
	slices.SortStableFunc(p.regions, func(a, b *Region) int { return cmp.Compare(a.access, b.access) })
	for _, r := range p.regions {
		excess := int(p.Resident() - resident)
		if end := min(r.usable, r.spilled+roundUp(excess, pageSize)); excess > 0 && end > r.spilled {
			if err := r.spill(end); err != nil {
				return fmt.Errorf("cannot spill to %s: %w", p.Folder, err)
			}
		}
	}
	return nil
}

// spill writes the bytes before it maps them, so that a full disk is an error here and not a signal later.
func (r *Region) spill(end int) (err error) {
	if r.file == nil {
		if r.file, err = createUnlinked(r.pool.Folder); err != nil {
			return err
		}
	}
	if _, err := r.file.WriteAt(r.bytes[r.spilled:end], int64(r.spilled)); err != nil {
		return err
	}
	if err := r.remap(r.spilled, end, int(r.file.Fd()), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
		return err
	}
	if r.access != Sequential {
		// Advice that is not taken costs only time.
		_ = unix.Madvise(r.bytes[r.spilled:end], unix.MADV_RANDOM)
	}
	r.pool.resident.Add(-int64(end - r.spilled))
	r.spilled = end
	return nil
}

// createUnlinked makes a file without a name, which the system removes however the process ends. It
// leaves no new folder behind either: the nearest one that exists is on the same disk.
func createUnlinked(folder string) (*os.File, error) {
	file, err := os.CreateTemp(folder, "fathom-states-")
	if outer := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && outer != folder {
		return createUnlinked(outer)
	}
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

// Unmap hands the spilled pages that have been read back to the system's file cache, so that they do
// not count as the memory of the process. They can still be used.
func (p *Pool) Unmap() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, r := range p.regions {
		if r.spilled > r.discarded {
			_ = unix.Madvise(r.bytes[r.discarded:r.spilled], unix.MADV_DONTNEED)
		}
	}
}
