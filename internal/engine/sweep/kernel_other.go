//go:build !amd64

package sweep

func vectorKernel() *kernel { return nil }
