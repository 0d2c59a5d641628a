//go:build !noasm

#include "textflag.h"

// REDUCE does four entries, at an offset from the index AX.
#define REDUCE(offset, dot) \
	VMOVUPD      offset(DI)(AX*8), Y0     \
	VFNMADD231PD offset(R9)(AX*8), Y8, Y0 \
	VFNMADD231PD offset(R8)(AX*8), Y9, Y0 \
	VMOVUPD      Y0, offset(DI)(AX*8)     \
	VFMADD231PD  offset(R10)(AX*8), Y0, dot \
	VFMADD213PD  offset(R11)(AX*8), Y10, Y0 \
	VMOVUPD      Y0, offset(R11)(AX*8)

// func reduceAVX2(row, u, w, next, product []float64) (dot float64)
TEXT ·reduceAVX2(SB), NOSPLIT, $0-128
	MOVQ         row_base+0(FP), DI
	MOVQ         row_len+8(FP), CX
	MOVQ         u_base+24(FP), R8
	MOVQ         w_base+48(FP), R9
	MOVQ         next_base+72(FP), R10
	MOVQ         product_base+96(FP), R11
	VBROADCASTSD (R8), Y8
	VBROADCASTSD (R9), Y9
	VBROADCASTSD (R10), Y10
	VXORPD       Y1, Y1, Y1
	VXORPD       Y2, Y2, Y2
	VXORPD       X3, X3, X3
	XORQ         AX, AX
	MOVQ         CX, DX
	ANDQ         $7, DX // the odd entries come first, so that every row meets product at the same places
	JEQ          eights

one:
	VMOVSD       (DI)(AX*8), X0
	VFNMADD231SD (R9)(AX*8), X8, X0
	VFNMADD231SD (R8)(AX*8), X9, X0
	VMOVSD       X0, (DI)(AX*8)
	VFMADD231SD  (R10)(AX*8), X0, X3
	VFMADD213SD  (R11)(AX*8), X10, X0
	VMOVSD       X0, (R11)(AX*8)
	INCQ         AX
	CMPQ         AX, DX
	JLT          one
	JMP          eights

eight:
	REDUCE(0, Y1)
	REDUCE(32, Y2)
	ADDQ $8, AX

eights:
	CMPQ         AX, CX
	JLT          eight
	VADDPD       Y2, Y1, Y1
	VEXTRACTF128 $1, Y1, X2
	VADDPD       X2, X1, X1
	VHADDPD      X1, X1, X1
	VADDSD       X3, X1, X1
	VMOVSD       X1, dot+120(FP)
	VZEROUPPER
	RET

// TURN finishes four entries of the row at DI, which x holds, and leaves those of the next row in x.
#define TURN(offset, x) \
	VMOVUPD      (128+offset)(DI), Y4 \
	VMULPD       Y4, Y9, Y5           \
	VFMADD231PD  x, Y8, Y5            \
	VMOVUPD      Y5, offset(DI)       \
	VMULPD       Y4, Y8, Y4           \
	VFNMADD213PD Y4, Y9, x

// func turnAVX2(rows []SheafRow, rotations []Rotation)
TEXT ·turnAVX2(SB), NOSPLIT, $0-48
	MOVQ    rows_base+0(FP), DI
	MOVQ    rotations_base+24(FP), SI
	MOVQ    rotations_len+32(FP), CX
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	JMP     more

rotation:
	VBROADCASTSD (SI), Y8
	VBROADCASTSD 8(SI), Y9
	TURN(0, Y0)
	TURN(32, Y1)
	TURN(64, Y2)
	TURN(96, Y3)
	ADDQ         $16, SI
	ADDQ         $128, DI

more:
	DECQ    CX
	JGE     rotation
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VZEROUPPER
	RET

#define SUBTRACT(offset, dot) \
	VMOVUPD      offset(DI), Y4 \
	VFNMADD231PD dot, Y8, Y4    \
	VMOVUPD      Y4, offset(DI)

// func reflectAVX2(rows []SheafRow, u []float64)
TEXT ·reflectAVX2(SB), NOSPLIT, $0-48
	MOVQ   rows_base+0(FP), DI
	MOVQ   u_base+24(FP), SI
	MOVQ   u_len+32(FP), CX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	XORQ   AX, AX
	JMP    dots

dot:
	VBROADCASTSD (SI)(AX*8), Y8
	VFMADD231PD  (DI), Y8, Y0
	VFMADD231PD  32(DI), Y8, Y1
	VFMADD231PD  64(DI), Y8, Y2
	VFMADD231PD  96(DI), Y8, Y3
	ADDQ         $128, DI
	INCQ         AX

dots:
	CMPQ AX, CX
	JLT  dot
	JMP  rows

	// On the way back, the rows that were read last are still in the nearest cache.
row:
	SUBQ         $128, DI
	VBROADCASTSD (SI)(AX*8), Y8
	SUBTRACT(0, Y0)
	SUBTRACT(32, Y1)
	SUBTRACT(64, Y2)
	SUBTRACT(96, Y3)

rows:
	DECQ AX
	JGE  row
	VZEROUPPER
	RET
