// The kernel of kernel.go for AVX2. A register of the circuit is two of the processor's.

#include "textflag.h"

// func runAVX2(r []lanes, gates []gate)
TEXT ·runAVX2(SB), NOSPLIT, $0-48
	MOVQ r_base+0(FP), SI
	MOVQ gates_base+24(FP), DI
	MOVQ gates_len+32(FP), CX
	SHLQ $4, CX
	ADDQ DI, CX
	JMP  test

	PCALIGN $32
gate:
	MOVQ         0(DI), AX
	MOVL         8(DI), BX
	VPBROADCASTW 12(DI), Y0
	VPBROADCASTW 14(DI), Y2
	ADDQ         $16, DI
	MOVL         AX, DX
	SHRQ         $32, AX
	VPXOR        32(SI)(AX*1), Y0, Y1
	VPXOR        (SI)(AX*1), Y0, Y0
	TESTL        DX, DX
	JZ           jump
	VPXOR        32(SI)(BX*1), Y2, Y3
	VPXOR        (SI)(BX*1), Y2, Y2
	VPAND        Y2, Y0, Y0
	VPAND        Y3, Y1, Y1
	VMOVDQU      Y0, (SI)(DX*1)
	VMOVDQU      Y1, 32(SI)(DX*1)

test:
	CMPQ DI, CX
	JB   gate
	VZEROUPPER
	RET

jump:
	VPOR   Y1, Y0, Y0
	VPTEST Y0, Y0
	JNZ    test
	SHLQ   $4, BX
	ADDQ   BX, DI
	JMP    test

// EXCHANGE swaps the bits of low that the mask, shifted up, selects with those of high that the mask does.
#define EXCHANGE(low, high, shift, mask) \
	VPSRLQ $shift, low, Y8; \
	VPXOR  high, Y8, Y8; \
	VPAND  mask, Y8, Y8; \
	VPXOR  Y8, high, high; \
	VPSLLQ $shift, Y8, Y8; \
	VPXOR  Y8, low, low

// STAGES does three stages on the eight rows at DI that are stride bytes apart.
#define STAGES(stride, far, middle, near) \
	VMOVDQU (0*stride)(DI), Y0; VMOVDQU (1*stride)(DI), Y1; VMOVDQU (2*stride)(DI), Y2; VMOVDQU (3*stride)(DI), Y3; \
	VMOVDQU (4*stride)(DI), Y4; VMOVDQU (5*stride)(DI), Y5; VMOVDQU (6*stride)(DI), Y6; VMOVDQU (7*stride)(DI), Y7; \
	EXCHANGE(Y0, Y4, far, Y9); EXCHANGE(Y1, Y5, far, Y9); EXCHANGE(Y2, Y6, far, Y9); EXCHANGE(Y3, Y7, far, Y9); \
	EXCHANGE(Y0, Y2, middle, Y10); EXCHANGE(Y1, Y3, middle, Y10); EXCHANGE(Y4, Y6, middle, Y10); EXCHANGE(Y5, Y7, middle, Y10); \
	EXCHANGE(Y0, Y1, near, Y11); EXCHANGE(Y2, Y3, near, Y11); EXCHANGE(Y4, Y5, near, Y11); EXCHANGE(Y6, Y7, near, Y11); \
	VMOVDQU Y0, (0*stride)(DI); VMOVDQU Y1, (1*stride)(DI); VMOVDQU Y2, (2*stride)(DI); VMOVDQU Y3, (3*stride)(DI); \
	VMOVDQU Y4, (4*stride)(DI); VMOVDQU Y5, (5*stride)(DI); VMOVDQU Y6, (6*stride)(DI); VMOVDQU Y7, (7*stride)(DI)

#define MASK(bits, x, y) \
	MOVQ         $bits, AX; \
	VMOVQ        AX, x; \
	VPBROADCASTQ x, y

// func transposeAVX2(square *[64]lanes)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-8
	MOVQ square+0(FP), SI
	MASK(0x00000000ffffffff, X9, Y9)
	MASK(0x0000ffff0000ffff, X10, Y10)
	MASK(0x00ff00ff00ff00ff, X11, Y11)
	MOVQ SI, DI
	MOVL $16, CX

apart:
	STAGES(512, 32, 16, 8)
	ADDQ $32, DI
	DECL CX
	JNZ  apart

	MASK(0x0f0f0f0f0f0f0f0f, X9, Y9)
	MASK(0x3333333333333333, X10, Y10)
	MASK(0x5555555555555555, X11, Y11)
	MOVQ SI, DI
	MOVL $8, CX

adjacent:
	STAGES(64, 4, 2, 1)
	ADDQ $32, DI
	STAGES(64, 4, 2, 1)
	ADDQ $480, DI
	DECL CX
	JNZ  adjacent
	VZEROUPPER
	RET

// DIFFERENCE reads the transfer at DI, and leaves its bit in Y2 and Y3, and that XOR its value in Y4 and Y5.
#define DIFFERENCE \
	MOVL         0(DI), AX; \
	MOVL         4(DI), BX; \
	VPBROADCASTD 4(DI), Y6; \
	VPSLLD       $31, Y6, Y6; \
	VPSRAD       $31, Y6, Y6; \
	ANDL         $-2, BX; \
	VMOVDQU      (SI)(AX*1), Y2; \
	VMOVDQU      32(SI)(AX*1), Y3; \
	VPXOR        (SI)(BX*1), Y6, Y4; \
	VPXOR        32(SI)(BX*1), Y6, Y5; \
	VPXOR        Y2, Y4, Y4; \
	VPXOR        Y3, Y5, Y5

// func compareAVX2(r []lanes, transfers []transfer, less *lanes)
TEXT ·compareAVX2(SB), NOSPLIT, $0-56
	MOVQ  r_base+0(FP), SI
	MOVQ  transfers_base+24(FP), DI
	MOVQ  transfers_len+32(FP), CX
	LEAQ  (DI)(CX*8), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	JMP   test

compare:
	DIFFERENCE
	VPAND  Y4, Y2, Y2
	VPAND  Y5, Y3, Y3
	VPANDN Y0, Y4, Y0
	VPANDN Y1, Y5, Y1
	VPOR   Y2, Y0, Y0
	VPOR   Y3, Y1, Y1
	ADDQ   $8, DI

test:
	CMPQ    DI, CX
	JB      compare
	MOVQ    less+48(FP), DX
	VMOVDQU Y0, (DX)
	VMOVDQU Y1, 32(DX)
	VZEROUPPER
	RET

// func assignAVX2(r []lanes, transfers []transfer, where *lanes, scratch []lanes)
TEXT ·assignAVX2(SB), NOSPLIT, $0-80
	MOVQ    r_base+0(FP), SI
	MOVQ    transfers_base+24(FP), DI
	MOVQ    transfers_len+32(FP), CX
	LEAQ    (DI)(CX*8), CX
	MOVQ    where+48(FP), DX
	VMOVDQU (DX), Y0
	VMOVDQU 32(DX), Y1
	MOVQ    scratch_base+56(FP), DX
	JMP     testSelect

select:
	DIFFERENCE
	VPAND   Y0, Y4, Y4
	VPAND   Y1, Y5, Y5
	VPXOR   Y4, Y2, Y2
	VPXOR   Y5, Y3, Y3
	VMOVDQU Y2, (DX)
	VMOVDQU Y3, 32(DX)
	ADDQ    $64, DX
	ADDQ    $8, DI

testSelect:
	CMPQ DI, CX
	JB   select
	MOVQ transfers_base+24(FP), DI
	MOVQ scratch_base+56(FP), DX
	JMP  testStore

store:
	MOVL    (DI), AX
	VMOVDQU (DX), Y2
	VMOVDQU 32(DX), Y3
	VMOVDQU Y2, (SI)(AX*1)
	VMOVDQU Y3, 32(SI)(AX*1)
	ADDQ    $64, DX
	ADDQ    $8, DI

testStore:
	CMPQ DI, CX
	JB   store
	VZEROUPPER
	RET

// func seekAVX2(slots []uint32, probes []probe, indexMask uint32)
TEXT ·seekAVX2(SB), NOSPLIT, $0-52
	MOVQ         slots_base+0(FP), SI
	MOVQ         probes_base+24(FP), DI
	MOVQ         probes_len+32(FP), CX
	LEAQ         (DI)(CX*8), CX
	MOVL         indexMask+48(FP), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VPXOR        Y1, Y1, Y1
	MOVQ         DI, DX
	JMP          testFetch

fetch:
	MOVL       (DX), AX
	PREFETCHT0 (SI)(AX*4)
	ADDQ       $8, DX

testFetch:
	CMPQ DX, CX
	JB   fetch
	JMP  testScan

scan:
	MOVL         (DI), AX
	VPBROADCASTD 4(DI), Y2
	VMOVDQU      (SI)(AX*4), Y3
	VPANDN       Y3, Y0, Y4
	VPCMPEQD     Y1, Y3, Y3
	VPCMPEQD     Y2, Y4, Y4
	VPOR         Y3, Y4, Y4
	VMOVMSKPS    Y4, BX
	ORL          $128, BX
	TZCNTL       BX, BX
	ADDL         BX, AX
	MOVL         AX, (DI)
	ADDQ         $8, DI

testScan:
	CMPQ DI, CX
	JB   scan
	VZEROUPPER
	RET
