package sweep

import "slices"

// A level is the states that were first reached after one number of steps. They are numbered through
// its runs, and batch i has those from i*laneCount on.
type level struct {
	runs []run
	// ends has the number of the state after each run.
	ends []int64
}

func (l *level) append(runs []run) {
	for _, r := range runs {
		l.runs, l.ends = append(l.runs, r), append(l.ends, l.size()+int64(r.count))
	}
}

func (l *level) size() int64 {
	if len(l.ends) == 0 {
		return 0
	}
	return l.ends[len(l.ends)-1]
}

func (l *level) batches() int { return int((l.size() + laneCount - 1) / laneCount) }

// from returns the place of the run that has a state, and that run from the state on.
func (l *level) from(number int64) (int, run) {
	i, _ := slices.BinarySearch(l.ends, number+1)
	r, left := l.runs[i], uint32(l.ends[i]-number)
	return i, run{r.first + r.count - left, left, r.parent}
}

// fill copies a batch out of the table, and returns the number of its states.
func (l *level) fill(batch []uint64, number int, w *writer) int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	i, r := l.from(int64(number) * laneCount)
	filled := copy(batch, w.states(r.first, r.count))
	for i++; i < len(l.runs) && filled < len(batch); i++ {
		filled += copy(batch[filled:], w.states(l.runs[i].first, l.runs[i].count))
	}
	return filled / w.words
}
