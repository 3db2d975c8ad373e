package model

import "github.com/fathom/fathom/internal/circuit/ltl"

// Formula is a temporal formula with its definitions and quantifiers expanded. An atom is closed, and
// its Level is ActionLevel if it reads the next state. The Args of a fairness condition are two
// atoms: ENABLED <<A>>_v, then <<A>>_v. Text has the values of the bound variables in place of their names.
type Formula = ltl.Formula[*Expr]
