package infer

import "slices"

// maxCoefficient keeps sums of 32-bit values within 64 bits. A relation that needs more is given up.
const maxCoefficient = 1 << 20

// Relation says that the sum of each coefficient times its value, plus the last entry, is zero.
type Relation []int64

// Relations is a basis of the linear equations that hold at all points so far, as in Karr, "Affine
// Relationships Among Variables of a Program" (1976), but from samples.
type Relations []Relation

// AllRelations is the basis for no point at all, of this many values.
func AllRelations(values int) Relations {
	basis := make(Relations, values+1)
	for i := range basis {
		basis[i] = make(Relation, values+1)
		basis[i][i] = 1
	}
	return basis
}

// Add returns the basis of the equations that also hold at the point. It takes the receiver over.
func (basis Relations) Add(point []int64) Relations {
	residues, pivot := make([]int64, len(basis)), -1
	for i, relation := range basis {
		residues[i] = relation[len(point)]
		for k, value := range point {
			residues[i] += relation[k] * value
		}
		if residues[i] != 0 && (pivot < 0 || relation.Terms() < basis[pivot].Terms()) {
			pivot = i
		}
	}
	if pivot < 0 {
		return basis
	}
	var kept Relations
	for i, relation := range basis {
		if residues[i] == 0 || i != pivot && relation.cancel(residues[i], basis[pivot], residues[pivot]) {
			kept = append(kept, relation)
		}
	}
	return kept
}

// Terms counts the values that the relation speaks of.
func (r Relation) Terms() (count int) {
	for _, coefficient := range r[:len(r)-1] {
		if coefficient != 0 {
			count++
		}
	}
	return count
}

// cancel combines two relations so that their residues cancel, and reports whether the result is small enough.
func (r Relation) cancel(residue int64, other Relation, otherResidue int64) bool {
	common := gcd(residue, otherResidue)
	residue, otherResidue = residue/common, otherResidue/common
	if max(residue, -residue, otherResidue, -otherResidue) > 1<<40 {
		return false
	}
	var divisor int64
	for k := range r {
		r[k] = r[k]*otherResidue - other[k]*residue
		divisor = gcd(divisor, r[k])
	}
	for k := range r {
		r[k] /= divisor
	}
	return !slices.ContainsFunc(r, func(n int64) bool { return max(n, -n) > maxCoefficient })
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
