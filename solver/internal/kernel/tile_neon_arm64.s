//go:build !noasm

#include "textflag.h"
#include "neon_arm64.h"

// Every kernel here sums a block of four rows in V0–V15. Sixteen independent sums are what
// it takes to fill four pipes whose multiply-add lasts four cycles. Each step loads one
// row into V16–V19, and adds a multiple of it to each row of the block.
#define BLOCK(OP, P) \
	OP(0, P, F0, F1, F2, F3); OP(64, P, F4, F5, F6, F7); OP(128, P, F8, F9, F10, F11); OP(192, P, F12, F13, F14, F15)

#define LOAD(at, P, A, B, C, D) FLDPQ (at)(P), (A, B); FLDPQ (at+32)(P), (C, D)
#define STORE(at, P, A, B, C, D) FSTPQ (A, B), (at)(P); FSTPQ (C, D), (at+32)(P)

// STRIP takes a strip's number of entries in R5, the rank in R4 and the first
// panel of V in R2. It leaves the distance between panels in R6, and the
// strip's own panel in R7, at offset R5.
#define STRIP \
	ADD $1, R4, R6 \
	LSL $6, R6     \
	LSR $8, R5     \
	SUB $1, R5     \
	MUL R6, R5     \
	ADD R5, R2, R7

// OUTER adds the product of four nodes at R12 and a panel at R13, in the column at this offset.
#define OUTER(at) \
	FMOVQ (at)(R12), F20               \
	LOAD(at, R13, F16, F17, F18, F19)  \
	ROW_BY(FMLA_4S_LANE, 20, 0, 16, 0) \
	ROW_BY(FMLA_4S_LANE, 20, 1, 16, 4) \
	ROW_BY(FMLA_4S_LANE, 20, 2, 16, 8) \
	ROW_BY(FMLA_4S_LANE, 20, 3, 16, 12)

// GRAM sets the block to four rows of V_I·V_Jᵀ, for the panels at R7 and R2: those whose nodes are at offset R9.
#define GRAM(loop) \
	ZERO4(V0, V1, V2, V3)     \
	ZERO4(V4, V5, V6, V7)     \
	ZERO4(V8, V9, V10, V11)   \
	ZERO4(V12, V13, V14, V15) \
	ADD  R9, R7, R12          \
	MOVD R2, R13              \
	MOVD R4, R14              \
loop:                         \
	OUTER(0)                  \
	OUTER(64)                 \
	OUTER(128)                \
	OUTER(192)                \
	ADD  $256, R12            \
	ADD  $256, R13            \
	SUBS $4, R14              \
	BGT  loop

// WEIGH turns a row of VVᵀ into one of W + max(0, Λ − σVVᵀ), with σ in F30 and zeros in V31.
#define WEIGH(row) \
	LOAD(16*row, R1, F16, F17, F18, F19) \
	LOAD(16*row, R0, F20, F21, F22, F23) \
	ROW_BY(FMLS_4S_LANE, 30, 0, row, 16) \
	RECTIFY(31, 16)                      \
	ROW(FADD_4S, 20, 16, row)

// MIRROR transposes the 4×4 numbers in A, B, C and D, and stores them in four rows from this offset past R12.
#define MIRROR(at, A, B, C, D) \
	VTRN1 B.S4, A.S4, V16.S4     \
	VTRN2 B.S4, A.S4, V17.S4     \
	VTRN1 D.S4, C.S4, V18.S4     \
	VTRN2 D.S4, C.S4, V19.S4     \
	VTRN1 V18.D2, V16.D2, V20.D2 \
	VTRN1 V19.D2, V17.D2, V21.D2 \
	VTRN2 V18.D2, V16.D2, V22.D2 \
	VTRN2 V19.D2, V17.D2, V23.D2 \
	FMOVQ F20, (at)(R12)         \
	FMOVQ F21, (at+64)(R12)      \
	FMOVQ F22, (at+128)(R12)     \
	FMOVQ F23, (at+192)(R12)

// SPREAD adds row i of the tile at R11, times its node's entries in four columns of V.
// Those are in every other register from v on.
#define SPREAD(i, v) \
	LOAD(64*(i), R11, F16, F17, F18, F19)   \
	ROW_BY(FMLA_4S_LANE, v, (i)%4, 16, 0)   \
	ROW_BY(FMLA_4S_LANE, v+2, (i)%4, 16, 4) \
	ROW_BY(FMLA_4S_LANE, v+4, (i)%4, 16, 8) \
	ROW_BY(FMLA_4S_LANE, v+6, (i)%4, 16, 12)

// SPREAD8 does so for the eight rows from i on, with the columns at R12.
#define SPREAD8(i) \
	FLDPQ (4*i)(R12), (F20, F21)                                       \
	FLDPQ (4*i+64)(R12), (F22, F23)                                    \
	FLDPQ (4*i+128)(R12), (F24, F25)                                   \
	FLDPQ (4*i+192)(R12), (F26, F27)                                   \
	SPREAD(i, 20); SPREAD(i+1, 20); SPREAD(i+2, 20); SPREAD(i+3, 20)   \
	SPREAD(i+4, 21); SPREAD(i+5, 21); SPREAD(i+6, 21); SPREAD(i+7, 21)

// APPLY adds tileᵀ·V to the panel G, four columns at a time, for the tile at R11.
#define APPLY(loop, V, G) \
	MOVD V, R12       \
	MOVD G, R13       \
	MOVD R4, R14      \
loop:                 \
	BLOCK(LOAD, R13)  \
	SPREAD8(0)        \
	SPREAD8(8)        \
	BLOCK(STORE, R13) \
	ADD  $256, R12    \
	ADD  $256, R13    \
	SUBS $4, R14      \
	BGT  loop

// func gradientNEON(w, lambda, v, g []float32, rank int, sigma float32)
TEXT ·gradientNEON(SB), 0, $2112-108
	MOVD  w_base+0(FP), R0
	MOVD  w_len+8(FP), R5
	MOVD  lambda_base+24(FP), R1
	MOVD  v_base+48(FP), R2
	MOVD  g_base+72(FP), R3
	MOVD  rank+96(FP), R4
	FMOVS sigma+104(FP), F30
	ZERO(V31)
	STRIP
	ADD   R5, R3, R8             // the strip's own panel of g
	MOVD  $tiles-2048(SP), R10   // a tile and its mirror image,
	AND   $~63, R10              // moved down to the start of a cache line

tile:
	MOVD R10, R11
	MOVD $0, R9

quarter:
	GRAM(gram)
	WEIGH(0)
	WEIGH(4)
	WEIGH(8)
	WEIGH(12)
	BLOCK(STORE, R11)
	ADD R9, R10, R12
	MIRROR(1024, V0, V4, V8, V12)
	MIRROR(1280, V1, V5, V9, V13)
	MIRROR(1536, V2, V6, V10, V14)
	MIRROR(1792, V3, V7, V11, V15)
	ADD $256, R0
	ADD $256, R1
	ADD $256, R11
	ADD $16, R9
	CMP $64, R9
	BLT quarter

	MOVD R10, R11
	APPLY(down, R7, R3)
	CMP  R7, R2
	BEQ  done           // the diagonal tile is its own mirror image
	ADD  $1024, R11
	APPLY(across, R2, R8)
	ADD  R6, R2
	ADD  R6, R3
	B    tile

done:
	RET

// func gramNEON(y, v []float32, rank int)
TEXT ·gramNEON(SB), NOSPLIT, $0-56
	MOVD y_base+0(FP), R0
	MOVD y_len+8(FP), R5
	MOVD v_base+24(FP), R2
	MOVD rank+48(FP), R4
	STRIP

tile:
	MOVD $0, R9

quarter:
	GRAM(gram)
	BLOCK(STORE, R0)
	ADD $256, R0
	ADD $16, R9
	CMP $64, R9
	BLT quarter
	ADD R6, R2
	CMP R7, R2
	BLS tile
	RET

// func downdateNEON(a, b []float64, c *[64]float64)
TEXT ·downdateNEON(SB), NOSPLIT, $0-56
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R4
	MOVD b_base+24(FP), R1
	MOVD c+48(FP), R2
	CBZ  R4, done
	MOVD $2, R9

half:
	BLOCK(LOAD, R2)
	MOVD R0, R12
	MOVD R1, R13
	MOVD R4, R14

loop:
	FLDPQ   32(R12), (F18, F19)
	FLDPQ.P 64(R12), (F16, F17)
	FLDPQ.P 64(R13), (F20, F21)
	ROW_BY(FMLS_2D_LANE, 20, 0, 16, 0)
	ROW_BY(FMLS_2D_LANE, 20, 1, 16, 4)
	ROW_BY(FMLS_2D_LANE, 21, 0, 16, 8)
	ROW_BY(FMLS_2D_LANE, 21, 1, 16, 12)
	SUBS    $8, R14
	BGT     loop

	BLOCK(STORE, R2)
	ADD  $256, R2
	ADD  $32, R1
	SUBS $1, R9
	BGT  half

done:
	RET
