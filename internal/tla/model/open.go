package model

// OpenConstant is a constant that may have any value of a set. The front end makes it a variable,
// after the spec's own; it is for the command to give it a first value and to keep it unchanged.
type OpenConstant struct {
	Variable *Variable
	// Membership is NAME \in SET.
	Membership *Expr
}
