//go:build !noasm

#include "textflag.h"
#include "neon_arm64.h"

// These kernels stream through vectors a row at a time, with R4 counting down the numbers that are left.
#define NEXT(loop) SUBS $16, R4; BGT loop

// SUM runs STEP over the vector, alternating between two rows of sums so that
// no addition waits for the one before. It leaves their total in F0.
#define SUM(STEP) \
	ZERO4(V0, V1, V2, V3) \
	ZERO4(V4, V5, V6, V7) \
loop:                     \
	STEP(0)               \
	SUBS $16, R4          \
	BLE  done             \
	STEP(4)               \
	NEXT(loop)            \
done:                     \
	ROW(FADD_4S, 4, 0, 0) \
	FADD_4S(2, 0, 0)      \
	FADD_4S(3, 1, 1)      \
	FADD_4S(1, 0, 0)      \
	SUM4(0, 0)

// OPERANDS loads the next rows of the vectors at R1 and R2.
#define OPERANDS VLD1.P 64(R1), ROW16; VLD1.P 64(R2), ROW20

#define PRODUCT(sums) OPERANDS; ROW(FMLA_4S, 20, 16, sums)

// func dotNEON(a, b []float32) float32
TEXT ·dotNEON(SB), NOSPLIT, $0-52
	MOVD  a_base+0(FP), R1
	MOVD  a_len+8(FP), R4
	MOVD  b_base+24(FP), R2
	SUM(PRODUCT)
	FMOVS F0, ret+48(FP)
	RET

// ADDPRODUCT reads z after it writes y, since they may be one vector.
#define ADDPRODUCT(sums) \
	VLD1   (R0), ROW24                  \
	VLD1.P 64(R1), ROW16                \
	ROW_BY(FMLA_4S_LANE, 30, 0, 16, 24) \
	VST1.P ROW24, 64(R0)                \
	VLD1.P 64(R2), ROW20                \
	ROW(FMLA_4S, 20, 24, sums)

// func addDotNEON(y, x, z []float32, alpha float32) float32
TEXT ·addDotNEON(SB), NOSPLIT, $0-84
	MOVD  y_base+0(FP), R0
	MOVD  y_len+8(FP), R4
	MOVD  x_base+24(FP), R1
	MOVD  z_base+48(FP), R2
	FMOVS alpha+72(FP), F30
	SUM(ADDPRODUCT)
	FMOVS F0, ret+80(FP)
	RET

#define ASCEND(sums) \
	PRODUCT(sums)                       \
	VLD1   (R0), ROW24                  \
	ROW_BY(FMLS_4S_LANE, 30, 0, 20, 24) \
	RECTIFY(31, 24)                     \
	VST1.P ROW24, 64(R0)

// func ascendNEON(lambda, w, y []float32, sigma float32) float32
TEXT ·ascendNEON(SB), NOSPLIT, $0-84
	MOVD  lambda_base+0(FP), R0
	MOVD  lambda_len+8(FP), R4
	MOVD  w_base+24(FP), R1
	MOVD  y_base+48(FP), R2
	FMOVS sigma+72(FP), F30
	ZERO(V31)
	SUM(ASCEND)
	FMOVS F0, ret+80(FP)
	RET

// func combineNEON(dst, a, b []float32, alpha, beta float32)
TEXT ·combineNEON(SB), NOSPLIT, $0-80
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R4
	MOVD  a_base+24(FP), R1
	MOVD  b_base+48(FP), R2
	FMOVS alpha+72(FP), F30
	FMOVS beta+76(FP), F31

loop:
	OPERANDS
	ROW_BY(FMUL_4S_LANE, 30, 0, 16, 24)
	ROW_BY(FMLA_4S_LANE, 31, 0, 20, 24)
	VST1.P ROW24, 64(R0)
	NEXT(loop)
	RET

// func multiplyNEON(dst, a, b []float32, alpha float32)
TEXT ·multiplyNEON(SB), NOSPLIT, $0-76
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R4
	MOVD  a_base+24(FP), R1
	MOVD  b_base+48(FP), R2
	FMOVS alpha+72(FP), F30

loop:
	OPERANDS
	ROW_BY(FMUL_4S_LANE, 30, 0, 16, 24)
	ROW(FMUL_4S, 20, 24, 24)
	VST1.P ROW24, 64(R0)
	NEXT(loop)
	RET

// func nodeDotsNEON(out, a, b []float32, height int)
TEXT ·nodeDotsNEON(SB), NOSPLIT, $0-80
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R5
	MOVD a_base+24(FP), R1
	MOVD b_base+48(FP), R2
	MOVD height+72(FP), R6

panel:
	ZERO4(V0, V1, V2, V3)
	LSL $4, R6, R4

loop:
	PRODUCT(0)
	NEXT(loop)
	VST1.P ROW0, 64(R0)
	SUBS   $16, R5
	BGT    panel
	RET

// func nodeCombineNEON(alpha, beta, dst, a, b []float32, height int)
TEXT ·nodeCombineNEON(SB), NOSPLIT, $0-128
	MOVD alpha_base+0(FP), R7
	MOVD alpha_len+8(FP), R5
	MOVD beta_base+24(FP), R8
	MOVD dst_base+48(FP), R0
	MOVD a_base+72(FP), R1
	MOVD b_base+96(FP), R2
	MOVD height+120(FP), R6

panel:
	VLD1.P 64(R7), ROW0
	VLD1.P 64(R8), ROW4
	LSL    $4, R6, R4

loop:
	OPERANDS
	ROW(FMUL_4S, 0, 16, 24)
	ROW(FMLA_4S, 4, 20, 24)
	VST1.P ROW24, 64(R0)
	NEXT(loop)
	SUBS   $16, R5
	BGT    panel
	RET
