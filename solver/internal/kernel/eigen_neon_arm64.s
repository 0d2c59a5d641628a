//go:build !noasm

#include "textflag.h"
#include "neon_arm64.h"

// func reduceNEON(row, u, w, next, product []float64) (dot float64)
TEXT ·reduceNEON(SB), NOSPLIT, $0-128
	MOVD  row_base+0(FP), R0
	MOVD  row_len+8(FP), R4
	MOVD  u_base+24(FP), R1
	MOVD  w_base+48(FP), R2
	MOVD  next_base+72(FP), R3
	MOVD  product_base+96(FP), R5
	FMOVD (R1), F28               // u₀
	FMOVD (R2), F29               // w₀
	FMOVD (R3), F30               // next₀
	ZERO4(V0, V1, V2, V3)         // the dot product, of the entries that go in eights
	ZERO(V31)                     // and of the odd ones
	B     odd

	// The odd entries come first, so that every row meets product at the same places.
one:
	FMOVD   (R0), F4
	FMOVD.P 8(R1), F16
	FMOVD.P 8(R2), F20
	FMSUBD  F28, F4, F20, F4
	FMSUBD  F29, F4, F16, F4
	FMOVD.P F4, 8(R0)
	FMOVD.P 8(R3), F16
	FMOVD   (R5), F24
	FMADDD  F16, F31, F4, F31
	FMADDD  F30, F24, F4, F24
	FMOVD.P F24, 8(R5)
	SUB     $1, R4

odd:
	TST $7, R4
	BNE one
	CBZ R4, done

eight:
	VLD1   (R0), ROW4
	VLD1.P 64(R1), ROW16
	VLD1.P 64(R2), ROW20
	ROW_BY(FMLS_2D_LANE, 28, 0, 20, 4)
	ROW_BY(FMLS_2D_LANE, 29, 0, 16, 4)
	VST1.P ROW4, 64(R0)
	VLD1.P 64(R3), ROW16
	VLD1   (R5), ROW24
	ROW(FMLA_2D, 16, 4, 0)
	ROW_BY(FMLA_2D_LANE, 30, 0, 4, 24)
	VST1.P ROW24, 64(R5)
	SUBS   $8, R4
	BGT    eight

done:
	FADD_2D(2, 0, 0)
	FADD_2D(3, 1, 1)
	FADD_2D(1, 0, 0)
	FADDP_2D(0, 0, 0)
	FADDD F31, F0
	FMOVD F0, dot+120(FP)
	RET

// TURN finishes half of a SheafRow, which the row x holds, and stores it at R0. It leaves that
// half of the next one, from R1, in the row next. The cosine and sine are the lanes of V30.
#define TURN(x, next) \
	VLD1.P 64(R1), ROW16                  \
	ROW_BY(FMUL_2D_LANE, 30, 1, 16, 20)   \
	ROW_BY(FMUL_2D_LANE, 30, 0, 16, next) \
	ROW_BY(FMLA_2D_LANE, 30, 0, x, 20)    \
	ROW_BY(FMLS_2D_LANE, 30, 1, x, next)  \
	VST1.P ROW20, 64(R0)

// func turnNEON(rows []SheafRow, rotations []Rotation)
TEXT ·turnNEON(SB), NOSPLIT, $0-48
	MOVD   rows_base+0(FP), R0
	MOVD   rotations_base+24(FP), R2
	MOVD   rotations_len+32(FP), R4
	CBZ    R4, done
	MOVD   R0, R1
	VLD1.P 64(R1), ROW0
	VLD1.P 64(R1), ROW4

	// The unfinished SheafRow passes between V0–V7 and V8–V15, which saves copying it.
two:
	FMOVQ.P 16(R2), F30
	TURN(0, 8)
	TURN(4, 12)
	SUBS    $1, R4
	BEQ     odd
	FMOVQ.P 16(R2), F30
	TURN(8, 0)
	TURN(12, 4)
	SUBS    $1, R4
	BGT     two
	VST1.P  ROW0, 64(R0)
	VST1    ROW4, (R0)
	RET

odd:
	VST1.P ROW8, 64(R0)
	VST1   ROW12, (R0)

done:
	RET

// func reflectNEON(rows []SheafRow, u []float64)
TEXT ·reflectNEON(SB), NOSPLIT, $0-48
	MOVD rows_base+0(FP), R0
	MOVD u_base+24(FP), R1
	MOVD u_len+32(FP), R4
	CBZ  R4, done
	MOVD R4, R5
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)

dot:
	FMOVD.P 8(R1), F30
	VLD1.P  64(R0), ROW16
	VLD1.P  64(R0), ROW20
	ROW_BY(FMLA_2D_LANE, 30, 0, 16, 0)
	ROW_BY(FMLA_2D_LANE, 30, 0, 20, 4)
	SUBS    $1, R5
	BGT     dot

	// On the way back, the rows that were read last are still in the nearest cache.
row:
	FMOVD.W -8(R1), F30
	SUB     $64, R0, R2
	SUB     $128, R0
	VLD1    (R0), ROW16
	VLD1    (R2), ROW20
	ROW_BY(FMLS_2D_LANE, 30, 0, 0, 16)
	ROW_BY(FMLS_2D_LANE, 30, 0, 4, 20)
	VST1    ROW16, (R0)
	VST1    ROW20, (R2)
	SUBS    $1, R4
	BGT     row

done:
	RET
