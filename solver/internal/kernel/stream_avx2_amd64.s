//go:build !noasm

#include "textflag.h"

// These kernels stream through vectors 16 numbers at a time, with AX counting to CX.
#define NEXT(loop) ADDQ $16, AX; CMPQ AX, CX; JLT loop

#define CLEAR VXORPS Y0, Y0, Y0; VXORPS Y1, Y1, Y1; VXORPS Y2, Y2, Y2; VXORPS Y3, Y3, Y3; XORQ AX, AX

// TOTAL adds up every lane of Y0–Y3 in X0.
#define TOTAL \
	VADDPS Y2, Y0, Y0; VADDPS Y3, Y1, Y1; VADDPS Y1, Y0, Y0; \
	VEXTRACTF128 $1, Y0, X1; VADDPS X1, X0, X0; \
	VPERMILPS $0x4e, X0, X1; VADDPS X1, X0, X0; \
	VPERMILPS $0xb1, X0, X1; VADDPS X1, X0, X0

// SUM runs STEP over the vector, alternating between two pairs of sums so that
// no addition waits for the one before.
#define SUM(STEP) \
	CLEAR; \
loop: \
	STEP(0, Y0); STEP(32, Y1); \
	ADDQ $16, AX; CMPQ AX, CX; JGE done; \
	STEP(0, Y2); STEP(32, Y3); \
	NEXT(loop); \
done: \
	TOTAL

#define PRODUCT(at, Y) VMOVUPS at(DI)(AX*4), Y4; VFMADD231PS at(SI)(AX*4), Y4, Y

// func dotAVX2(a, b []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), SI
	SUM(PRODUCT)
	VZEROUPPER
	MOVSS X0, ret+48(FP)
	RET

#define ADDPRODUCT(at, Y) \
	VMOVUPS at(DI)(AX*4), Y4; VFMADD231PS at(SI)(AX*4), Y8, Y4; VMOVUPS Y4, at(DI)(AX*4); \
	VFMADD231PS at(DX)(AX*4), Y4, Y

// func addDotAVX2(y, x, z []float32, alpha float32) float32
TEXT ·addDotAVX2(SB), NOSPLIT, $0-84
	MOVQ y_base+0(FP), DI
	MOVQ y_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	MOVQ z_base+48(FP), DX
	VBROADCASTSS alpha+72(FP), Y8
	SUM(ADDPRODUCT)
	VZEROUPPER
	MOVSS X0, ret+80(FP)
	RET

#define ASCEND(at, Y) \
	VMOVUPS at(DX)(AX*4), Y4; VFMADD231PS at(SI)(AX*4), Y4, Y; \
	VFNMADD213PS at(DI)(AX*4), Y8, Y4; VMAXPS Y9, Y4, Y4; VMOVUPS Y4, at(DI)(AX*4)

// func ascendAVX2(lambda, w, y []float32, sigma float32) float32
TEXT ·ascendAVX2(SB), NOSPLIT, $0-84
	MOVQ lambda_base+0(FP), DI
	MOVQ lambda_len+8(FP), CX
	MOVQ w_base+24(FP), SI
	MOVQ y_base+48(FP), DX
	VBROADCASTSS sigma+72(FP), Y8
	VXORPS Y9, Y9, Y9
	SUM(ASCEND)
	VMOVSS X0, ret+80(FP)
	VZEROUPPER
	RET

#define COMBINE(at, ALPHA, BETA) \
	VMULPS at(SI)(AX*4), ALPHA, Y0; VFMADD231PS at(DX)(AX*4), BETA, Y0; VMOVUPS Y0, at(DI)(AX*4)

// func combineAVX2(dst, a, b []float32, alpha, beta float32)
TEXT ·combineAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	VBROADCASTSS alpha+72(FP), Y8
	VBROADCASTSS beta+76(FP), Y9
	XORQ AX, AX

loop:
	COMBINE(0, Y8, Y9)
	COMBINE(32, Y8, Y9)
	NEXT(loop)
	VZEROUPPER
	RET

#define MULTIPLY(at) VMULPS at(SI)(AX*4), Y8, Y0; VMULPS at(DX)(AX*4), Y0, Y0; VMOVUPS Y0, at(DI)(AX*4)

// func multiplyAVX2(dst, a, b []float32, alpha float32)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-76
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	VBROADCASTSS alpha+72(FP), Y8
	XORQ AX, AX

loop:
	MULTIPLY(0)
	MULTIPLY(32)
	NEXT(loop)
	VZEROUPPER
	RET

// func nodeDotsAVX2(out, a, b []float32, height int)
TEXT ·nodeDotsAVX2(SB), NOSPLIT, $0-80
	MOVQ out_base+0(FP), R8
	MOVQ out_len+8(FP), BX
	MOVQ a_base+24(FP), DI
	MOVQ b_base+48(FP), SI
	MOVQ height+72(FP), R10
	SHLQ $4, R10
	XORQ AX, AX

panel:
	LEAQ (AX)(R10*1), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

loop:
	PRODUCT(0, Y0)
	PRODUCT(32, Y1)
	NEXT(loop)
	VMOVUPS Y0, (R8)
	VMOVUPS Y1, 32(R8)
	ADDQ $64, R8
	SUBQ $16, BX
	JGT  panel
	VZEROUPPER
	RET

// func nodeCombineAVX2(alpha, beta, dst, a, b []float32, height int)
TEXT ·nodeCombineAVX2(SB), NOSPLIT, $0-128
	MOVQ alpha_base+0(FP), R8
	MOVQ alpha_len+8(FP), BX
	MOVQ beta_base+24(FP), R9
	MOVQ dst_base+48(FP), DI
	MOVQ a_base+72(FP), SI
	MOVQ b_base+96(FP), DX
	MOVQ height+120(FP), R10
	SHLQ $4, R10
	XORQ AX, AX

panel:
	LEAQ (AX)(R10*1), CX
	VMOVUPS (R8), Y8
	VMOVUPS 32(R8), Y9
	VMOVUPS (R9), Y10
	VMOVUPS 32(R9), Y11

loop:
	COMBINE(0, Y8, Y10)
	COMBINE(32, Y9, Y11)
	NEXT(loop)
	ADDQ $64, R8
	ADDQ $64, R9
	SUBQ $16, BX
	JGT  panel
	VZEROUPPER
	RET
