package portfolio

import (
	"math"
	"sort"

	"github.com/fathom/fathom/internal/engine"
)

// forecast is the core time, in seconds, that a listing will have had when it reaches a depth or ends.
func (j *job) forecast(depth int) float64 {
	if depth == engine.Unlimited {
		return j.forecastEnd()
	}
	return min(j.forecastDepth(depth), j.forecastEnd())
}

// forecastDepth assumes that the time goes on growing as a power of the depth. That is about so for
// protocols, whose levels grow ever more slowly.
func (j *job) forecastDepth(depth int) float64 {
	reached := len(j.usedAt) - 1
	if reached < 1 || j.used < warmUp {
		return j.used.Seconds()
	}
	// The level in progress counts as done, at the time that has been used so far.
	earlier := max(1, sort.Search(reached, func(d int) bool { return j.usedAt[d] > j.used/8 })-1)
	power := math.Log(float64(j.used)/float64(max(j.usedAt[earlier], j.used/8))) / math.Log(float64(reached+1)/float64(earlier))
	return j.used.Seconds() * math.Pow(max(float64(depth)/float64(reached+1), 1), power)
}

// forecastEnd assumes that the sizes of the levels follow a bell curve. It is infinite until they have begun to.
func (j *job) forecastEnd() float64 {
	last := len(j.statesAt) - 1
	span := max(2, last/6)
	if last < 3*span {
		return math.Inf(1)
	}
	var sizes [3]float64
	for i := range sizes {
		sizes[i] = float64(j.statesAt[last-i*span] - j.statesAt[last-(i+1)*span])
	}
	growth := sizes[0] / sizes[1]
	slowing := min(growth/(sizes[1]/sizes[2]), 1)
	if sizes[1] == 0 || sizes[2] == 0 || growth >= 1 && slowing > leastSlowing {
		return math.Inf(1)
	}
	total := float64(j.statesAt[last])
	for size := sizes[0]; size > total/100 && total < math.MaxInt64; total += size {
		growth *= slowing
		size *= growth
	}
	return max(j.used.Seconds(), j.usedAt[last].Seconds()*total/float64(j.statesAt[last]))
}
