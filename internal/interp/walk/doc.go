// Package walk searches a model by random walks.
package walk
