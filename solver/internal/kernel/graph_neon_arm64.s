//go:build !noasm

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// SPARSE takes Rows at R0. It leaves Start in R8, Other in R9, Values in R10 and the last entry in R13.
// The kernels then count a row's entries in R3, up to R4.
#define SPARSE \
	MOVD Rows_Start(R0), R8      \
	MOVD Rows_Other(R0), R9      \
	MOVD Rows_Values(R0), R10    \
	MOVD (Rows_Other+8)(R0), R13 \
	SUB  $1, R13

// NEIGHBOUR loads the quad of entry R3's column from the array at R11, and asks for the one 24 entries on.
#define NEIGHBOUR(F) \
	ADD   $24, R3, R14      \
	CMP   R13, R14          \
	CSEL  GT, R13, R14, R14 \
	MOVWU (R9)(R14<<2), R14 \
	ADD   R14<<4, R11, R14  \
	PRFM  (R14), PLDL1KEEP  \
	MOVWU (R9)(R3<<2), R14  \
	ADD   R14<<4, R11, R14  \
	FMOVQ (R14), F

// ONES sets every lane of V to 1.
#define ONES(V) MOVW $0x3f800000, R14; VDUP R14, V.S4

// func recurNEON(r *Recurrence, from, to int) (sum Quad)
TEXT ·recurNEON(SB), NOSPLIT, $0-40
	MOVD  r+0(FP), R0
	MOVD  from+8(FP), R1
	MOVD  to+16(FP), R2
	SPARSE
	MOVD  Recurrence_X(R0), R11
	MOVD  Recurrence_Y(R0), R12
	MOVD  Recurrence_Scale(R0), R7
	FMOVQ Recurrence_Sum(R0), F16
	FMOVS Recurrence_Constant(R0), F17
	FMOVS Recurrence_Product(R0), F18
	FMOVS Recurrence_Current(R0), F19
	FMOVS Recurrence_Previous(R0), F20
	ZERO(V21)                          // the sum of y
	MOVWU (R8)(R1<<2), R3
	B     nextRow

row:
	ADD   R1<<4, R11, R5
	ADD   R1<<4, R12, R6
	FMOVQ (R5), F3            // x
	FMOVS (R7)(R1<<2), F4     // the scale
	ADD   $1, R1
	MOVWU (R8)(R1<<2), R4
	FSUB_4S(3, 16, 0)
	FMUL_4S_LANE(17, 0, 0, 0) // Ax, so far without the entries
	CMP   R4, R3
	BGE   finish

entry:
	NEIGHBOUR(F1)
	FMOVS (R10)(R3<<2), F2
	FMLA_4S_LANE(2, 0, 1, 0)
	ADD   $1, R3
	CMP   R4, R3
	BLT   entry

finish:
	FMOVQ (R6), F1
	FMULS F18, F4
	FMUL_4S_LANE(19, 0, 3, 3)
	FMLA_4S_LANE(20, 0, 1, 3)
	FMLA_4S_LANE(4, 0, 0, 3)
	FMOVQ F3, (R6)
	FADD_4S(3, 21, 21)

nextRow:
	CMP   R2, R1
	BLT   row
	MOVD  $sum+24(FP), R0
	FMOVQ F21, (R0)
	RET

// REPLY turns the factor at R6, of entry R3, into the one sent back from this belief.
// It leaves that in V5, and moves on to the next entry.
#define REPLY(belief) \
	FMOVQ   (R6), F1         \
	FDIV_4S(1, belief, 1)    \
	SUM4(1, 2)               \
	FMOVS   (R10)(R3<<2), F3 \
	FDIVS   F2, F3           \
	VMOV    V16.B16, V5.B16  \
	FMLA_4S_LANE(3, 0, 1, 5) \
	FMOVQ.P F5, 16(R6)       \
	ADD     $1, R3

// RESCALE makes the product in V0 sum to 1, with no entry under its floor.
#define RESCALE SUM4(0, 2); FDIV_4S(2, 0, 0); FMAX_4S(18, 0, 0)

// FIRST goes to the first entry of node R5, or to the label if it has none.
#define FIRST(none) \
	MOVWU (R8)(R5<<2), R3 \
	ADD   R3<<4, R12, R6  \
	CMP   R4, R3          \
	BGE   none

// func propagateQuadsNEON(m *Messages, nodes []uint32, moved *Quad, floor float32) (change Quad)
TEXT ·propagateQuadsNEON(SB), NOSPLIT, $0-64
	MOVD  m+0(FP), R0
	MOVD  nodes_base+8(FP), R1
	MOVD  nodes_len+16(FP), R2
	SPARSE
	MOVD  Messages_Beliefs(R0), R11
	MOVD  Messages_Sent(R0), R12
	MOVD  Messages_Prior(R0), R7
	ONES(V16)
	FMOVQ (R7), F17
	ZERO(V19)                       // moved
	ZERO(V20)                       // change
	FMOVS floor+40(FP), F18
	VDUP  V18.S[0], V18.S4
	FCMGT_4S(19, 17, 0)
	VAND  V0.B16, V18.B16, V18.B16  // the floor, where the prior is not 0
	B     nextNode

node:
	MOVWU.P 4(R1), R5
	ADD     $1, R5, R4
	MOVWU   (R8)(R4<<2), R4
	VMOV    V17.B16, V0.B16
	FIRST(believe)

receive:
	NEIGHBOUR(F4)
	REPLY(4)
	FMUL_4S(5, 0, 0)
	TST $3, R3
	BNE received
	RESCALE

received:
	CMP R4, R3
	BLT receive

believe:
	RESCALE
	ADD   R5<<4, R11, R7
	FMOVQ (R7), F1
	FMOVQ F0, (R7)
	FSUB_4S(1, 0, 2)
	FABD_4S(1, 0, 3)
	FADD_4S(2, 19, 19)
	FADD_4S(3, 20, 20)
	FIRST(nextNode)

send:
	REPLY(0)
	CMP R4, R3
	BLT send

nextNode:
	SUBS  $1, R2
	BGE   node
	MOVD  moved+32(FP), R0
	FMOVQ (R0), F0
	FADD_4S(19, 0, 0)
	FMOVQ F0, (R0)
	MOVD  $change+48(FP), R0
	FMOVQ F20, (R0)
	RET

// A panel of Gather is two consecutive registers, and goes by the number of the first.
#define PAIR(OP, m, n, d) OP(m, n, d); OP(m+1, n+1, d+1)

// CARRY moves the exponent of the product P to the sum E.
#define CARRY(P, E) \
	VUSRA $23, P.S4, E.S4 \
	VSUB  V18.S4, E.S4, E.S4 \
	VBIF  V17.B16, V16.B16, P.B16

// func gatherNEON(products []Gathered, row, beliefs, own []float32)
TEXT ·gatherNEON(SB), NOSPLIT, $0-96
	MOVD  products_base+0(FP), R0
	MOVD  row_base+24(FP), R1
	MOVD  row_len+32(FP), R4
	MOVD  beliefs_base+48(FP), R2
	MOVD  own_base+72(FP), R3
	MOVD  own_len+80(FP), R5
	ONES(V16)
	VMOVI $255, V17.B16
	VUSHR $9, V17.S4, V17.S4      // the mantissa's bits
	VUSHR $23, V16.S4, V18.S4     // the exponent's bias

panel:
	FLDPQ.P 32(R1), (F0, F1) // c
	ZERO(V2)                 // the sum of the cavities
	ZERO(V3)
	MOVD    R0, R6
	MOVD    $0, R7

cavity:
	FMOVS   (R3)(R7<<2), F19
	FLDPQ.P 32(R2), (F6, F7)
	VMOV    V16.B16, V4.B16
	VMOV    V16.B16, V5.B16
	FMLA_4S_LANE(19, 0, 0, 4)
	FMLA_4S_LANE(19, 0, 1, 5)
	PAIR(FDIV_4S, 4, 6, 6)
	FSTPQ   (F6, F7), Gathered_cavity(R6)
	PAIR(FADD_4S, 6, 2, 2)
	ADD     $Gathered__size, R6
	ADD     $1, R7
	CMP     R5, R7
	BLT     cavity

	PAIR(FDIV_4S, 2, 0, 0)
	MOVD R0, R6

multiply:
	FLDPQ Gathered_cavity(R6), (F6, F7)
	FLDPQ Gathered_Mantissa(R6), (F20, F21)
	FLDPQ Gathered_Exponent(R6), (F22, F23)
	VMOV  V16.B16, V4.B16
	VMOV  V16.B16, V5.B16
	PAIR(FMLA_4S, 0, 6, 4)
	PAIR(FMUL_4S, 4, 20, 20)
	CARRY(V20, V22)
	CARRY(V21, V23)
	FSTPQ (F20, F21), Gathered_Mantissa(R6)
	FSTPQ (F22, F23), Gathered_Exponent(R6)
	ADD   $Gathered__size, R6
	SUBS  $1, R7
	BGT   multiply

	SUBS $const_PanelNodes, R4
	BGT  panel
	RET
