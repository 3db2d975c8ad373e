package sweep

import "golang.org/x/sys/cpu"

func vectorKernel() *kernel {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	return &kernel{runAVX2, transposeAVX2, compareAVX2, assignAVX2, seekAVX2}
}

//go:noescape
func runAVX2(r []lanes, gates []gate)

//go:noescape
func transposeAVX2(square *[64]lanes)

//go:noescape
func compareAVX2(r []lanes, transfers []transfer, less *lanes)

//go:noescape
func assignAVX2(r []lanes, transfers []transfer, where *lanes, scratch []lanes)

//go:noescape
func seekAVX2(slots []uint32, probes []probe, indexMask uint32)
