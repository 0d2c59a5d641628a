//go:build !noasm

#include "textflag.h"
#include "strip_amd64.h"

// Four rows of 16 live in Y0–Y7, two registers to a row.
#define ROWS(OP) OP(0, Y0, Y1); OP(1, Y2, Y3); OP(2, Y4, Y5); OP(3, Y6, Y7)

#define ZERO(i, A, B) VXORPS A, A, A; VXORPS B, B, B
#define LOAD(i, A, B) VMOVUPS (64*i)(R13), A; VMOVUPS (64*i+32)(R13), B
#define STORE(i, A, B) VMOVUPS A, (64*i)(R13); VMOVUPS B, (64*i+32)(R13)
#define OUTER(i, A, B) VBROADCASTSS (4*i)(R12)(AX*1), Y10; VFMADD231PS Y10, Y8, A; VFMADD231PS Y10, Y9, B

// GRAM sets the rows to four rows of V_I·V_Jᵀ: those whose nodes start at R12.
#define GRAM(loop) \
	ROWS(ZERO); \
	XORQ AX, AX; \
loop: \
	VMOVUPS (R9)(AX*1), Y8; \
	VMOVUPS 32(R9)(AX*1), Y9; \
	ROWS(OUTER); \
	ADDQ $64, AX; \
	CMPQ AX, CX; \
	JLT  loop

// WEIGH turns a row of VVᵀ into one of W + max(0, Λ − σVVᵀ).
#define HALF(at, Y) VFNMADD213PS (at)(SI), Y8, Y; VMAXPS Y9, Y, Y; VADDPS (at)(DI), Y, Y
#define WEIGH(i, A, B) HALF(64*i, A); HALF(64*i+32, B)

#define COLUMN(at, A, B) VBROADCASTSS (at)(R12), Y10; VFMADD231PS Y10, Y8, A; VFMADD231PS Y10, Y9, B
#define SPREAD(i) \
	VMOVUPS (64*i)(BX), Y8; VMOVUPS (64*i+32)(BX), Y9; \
	COLUMN(4*i, Y0, Y1); COLUMN(64+4*i, Y2, Y3); COLUMN(128+4*i, Y4, Y5); COLUMN(192+4*i, Y6, Y7)

// APPLY adds tileᵀ·V to the panel G, four columns at a time, for the tile at BX.
#define APPLY(loop, V, G) \
	XORQ AX, AX; \
loop: \
	LEAQ (V)(AX*1), R12; \
	LEAQ (G)(AX*1), R13; \
	ROWS(LOAD); \
	SPREAD(0); SPREAD(1); SPREAD(2); SPREAD(3); SPREAD(4); SPREAD(5); SPREAD(6); SPREAD(7); \
	SPREAD(8); SPREAD(9); SPREAD(10); SPREAD(11); SPREAD(12); SPREAD(13); SPREAD(14); SPREAD(15); \
	ROWS(STORE); \
	ADDQ $256, AX; \
	CMPQ AX, CX; \
	JLT  loop

// MIRROR transposes the 8×4 block at byte offset from in the tile at BX, to
// offset to in the tile after it.
#define PAIR(at, X, Y) VMOVUPS (at)(BX), X; VINSERTF128 $1, (at+256)(BX), Y, Y
#define MIRROR(from, to) \
	PAIR(from, X0, Y0); PAIR(from+64, X1, Y1); PAIR(from+128, X2, Y2); PAIR(from+192, X3, Y3); \
	VUNPCKLPS Y1, Y0, Y4; VUNPCKHPS Y1, Y0, Y5; VUNPCKLPS Y3, Y2, Y6; VUNPCKHPS Y3, Y2, Y7; \
	VUNPCKLPD Y6, Y4, Y0; VUNPCKHPD Y6, Y4, Y1; VUNPCKLPD Y7, Y5, Y2; VUNPCKHPD Y7, Y5, Y3; \
	VMOVUPS Y0, (1024+to)(BX); VMOVUPS Y1, (1088+to)(BX); VMOVUPS Y2, (1152+to)(BX); VMOVUPS Y3, (1216+to)(BX)

// func gradientAVX2(w, lambda, v, g []float32, rank int, sigma float32)
TEXT ·gradientAVX2(SB), 0, $2112-108
	MOVQ w_base+0(FP), DI
	MOVQ w_len+8(FP), BX
	MOVQ lambda_base+24(FP), SI
	MOVQ v_base+48(FP), R9
	MOVQ g_base+72(FP), R11
	MOVQ rank+96(FP), CX
	STRIP
	LEAQ (R11)(AX*1), R10

tile:
	LEAQ 63(SP), BX // two aligned tiles on the stack
	ANDQ $-64, BX
	MOVQ BX, R13
	MOVQ R8, R12

quarter:
	GRAM(gram)
	VBROADCASTSS sigma+104(FP), Y8
	VXORPS Y9, Y9, Y9
	ROWS(WEIGH)
	ROWS(STORE)
	ADDQ $256, DI
	ADDQ $256, SI
	ADDQ $256, R13
	ADDQ $16, R12
	LEAQ 64(R8), AX
	CMPQ R12, AX
	JNE  quarter
	APPLY(down, R8, R11)
	CMPQ R9, R8
	JEQ  done
	MIRROR(0, 0)
	MIRROR(16, 256)
	MIRROR(32, 512)
	MIRROR(48, 768)
	MIRROR(512, 32)
	MIRROR(528, 288)
	MIRROR(544, 544)
	MIRROR(560, 800)
	ADDQ $1024, BX
	APPLY(across, R9, R10)
	ADDQ DX, R9
	ADDQ DX, R11
	JMP  tile

done:
	VZEROUPPER
	RET

// func gramAVX2(y, v []float32, rank int)
TEXT ·gramAVX2(SB), NOSPLIT, $0-56
	MOVQ y_base+0(FP), R13
	MOVQ y_len+8(FP), BX
	MOVQ v_base+24(FP), R9
	MOVQ rank+48(FP), CX
	STRIP
	LEAQ 64(R8), BX

tile:
	MOVQ R8, R12

quarter:
	GRAM(gram)
	ROWS(STORE)
	ADDQ $256, R13
	ADDQ $16, R12
	CMPQ R12, BX
	JNE  quarter
	ADDQ DX, R9
	CMPQ R9, R8
	JLS  tile
	VZEROUPPER
	RET

#define SUBTRACT(i, A, B) VBROADCASTSD (8*i)(R9)(AX*8), Y10; VFNMADD231PD Y10, Y8, A; VFNMADD231PD Y10, Y9, B

// func downdateAVX2(a, b []float64, c *[64]float64)
TEXT ·downdateAVX2(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), R8
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), R9
	MOVQ c+48(FP), R13
	MOVQ $2, BX

half:
	ROWS(LOAD)
	XORQ AX, AX
	JMP  test

loop:
	VMOVUPD (R8)(AX*8), Y8
	VMOVUPD 32(R8)(AX*8), Y9
	ROWS(SUBTRACT)
	ADDQ $8, AX

test:
	CMPQ AX, CX
	JLT  loop
	ROWS(STORE)
	ADDQ $256, R13
	ADDQ $32, R9
	DECQ BX
	JNE  half
	VZEROUPPER
	RET
