package model

// OpenConstant is a constant that may have any value of a set. The front end makes it a variable,
// after the spec's own, and package rigid gives it a first value and keeps it unchanged.
type OpenConstant struct {
	Variable *Variable
	// Membership is NAME \in SET.
	Membership *Expr
	// Assumptions are the ASSUMEs that read open constants, once they have been taken from the Spec's own.
	// The last constant holds them all.
	Assumptions []Named
}
