//go:build !noasm

#include "textflag.h"

// A whole 16×16 tile lives in Z0–Z15, one row to a register.
#define ROWS(OP) \
	OP(0, Z0); OP(1, Z1); OP(2, Z2); OP(3, Z3); OP(4, Z4); OP(5, Z5); OP(6, Z6); OP(7, Z7); \
	OP(8, Z8); OP(9, Z9); OP(10, Z10); OP(11, Z11); OP(12, Z12); OP(13, Z13); OP(14, Z14); OP(15, Z15)

#define ZERO(i, Z) VPXORD Z, Z, Z
#define OUTER(i, Z) VFMADD231PS.BCST (4*i)(R8)(AX*1), Z16, Z
#define STORE(i, Z) VMOVUPS Z, (64*i)(DI)

// GRAM sets the tile to V_I·V_Jᵀ, from the panels at R8 and R9 of CX bytes each.
#define GRAM(loop) \
	ROWS(ZERO); \
	XORQ AX, AX; \
loop: \
	VMOVUPS (R9)(AX*1), Z16; \
	ROWS(OUTER); \
	ADDQ $64, AX; \
	CMPQ AX, CX; \
	JLT  loop

// WEIGH turns a row of VVᵀ into one of W + max(0, Λ − σVVᵀ).
#define WEIGH(i, Z) \
	VFNMADD213PS (64*i)(SI), Z16, Z; \
	VMAXPS Z17, Z, Z; \
	VADDPS (64*i)(DI), Z, Z

#define SPREAD(i, Z) \
	VFMADD231PS.BCST (4*i)(R12), Z, Z16; \
	VFMADD231PS.BCST (64+4*i)(R12), Z, Z17; \
	VFMADD231PS.BCST (128+4*i)(R12), Z, Z18; \
	VFMADD231PS.BCST (192+4*i)(R12), Z, Z19

// APPLY adds tileᵀ·V to the panel G, four columns at a time.
#define APPLY(loop, V, G) \
	XORQ AX, AX; \
loop: \
	LEAQ (V)(AX*1), R12; \
	VMOVUPS (G)(AX*1), Z16; \
	VMOVUPS 64(G)(AX*1), Z17; \
	VMOVUPS 128(G)(AX*1), Z18; \
	VMOVUPS 192(G)(AX*1), Z19; \
	ROWS(SPREAD); \
	VMOVUPS Z16, (G)(AX*1); \
	VMOVUPS Z17, 64(G)(AX*1); \
	VMOVUPS Z18, 128(G)(AX*1); \
	VMOVUPS Z19, 192(G)(AX*1); \
	ADDQ $256, AX; \
	CMPQ AX, CX; \
	JLT  loop

// QUADS transposes the 4×4 blocks of four rows; LANES then moves whole blocks.
#define QUADS(A, B, C, D) \
	VUNPCKLPS B, A, Z16; VUNPCKHPS B, A, Z17; VUNPCKLPS D, C, Z18; VUNPCKHPS D, C, Z19; \
	VUNPCKLPD Z18, Z16, A; VUNPCKHPD Z18, Z16, B; VUNPCKLPD Z19, Z17, C; VUNPCKHPD Z19, Z17, D
#define LANES(A, B, C, D) \
	VSHUFF32X4 $0x88, B, A, Z16; VSHUFF32X4 $0xdd, B, A, Z17; VSHUFF32X4 $0x88, D, C, Z18; VSHUFF32X4 $0xdd, D, C, Z19; \
	VSHUFF32X4 $0x88, Z18, Z16, A; VSHUFF32X4 $0x88, Z19, Z17, B; VSHUFF32X4 $0xdd, Z18, Z16, C; VSHUFF32X4 $0xdd, Z19, Z17, D

#include "strip_amd64.h"

// func gradientAVX512(w, lambda, v, g []float32, rank int, sigma float32)
TEXT ·gradientAVX512(SB), NOSPLIT, $0-108
	MOVQ w_base+0(FP), DI
	MOVQ w_len+8(FP), BX
	MOVQ lambda_base+24(FP), SI
	MOVQ v_base+48(FP), R9
	MOVQ g_base+72(FP), R11
	MOVQ rank+96(FP), CX
	STRIP
	LEAQ (R11)(AX*1), R10

tile:
	GRAM(gram)
	VBROADCASTSS sigma+104(FP), Z16
	VPXORD Z17, Z17, Z17
	ROWS(WEIGH)
	APPLY(down, R8, R11)
	CMPQ R9, R8
	JEQ  done
	QUADS(Z0, Z1, Z2, Z3)
	QUADS(Z4, Z5, Z6, Z7)
	QUADS(Z8, Z9, Z10, Z11)
	QUADS(Z12, Z13, Z14, Z15)
	LANES(Z0, Z4, Z8, Z12)
	LANES(Z1, Z5, Z9, Z13)
	LANES(Z2, Z6, Z10, Z14)
	LANES(Z3, Z7, Z11, Z15)
	APPLY(across, R9, R10)
	ADDQ $1024, DI
	ADDQ $1024, SI
	ADDQ DX, R9
	ADDQ DX, R11
	JMP  tile

done:
	VZEROUPPER
	RET

// func gramAVX512(y, v []float32, rank int)
TEXT ·gramAVX512(SB), NOSPLIT, $0-56
	MOVQ y_base+0(FP), DI
	MOVQ y_len+8(FP), BX
	MOVQ v_base+24(FP), R9
	MOVQ rank+48(FP), CX
	STRIP

tile:
	GRAM(gram)
	ROWS(STORE)
	ADDQ $1024, DI
	ADDQ DX, R9
	CMPQ R9, R8
	JLS  tile
	VZEROUPPER
	RET

#define BLOCK(OP) OP(0, Z0); OP(1, Z1); OP(2, Z2); OP(3, Z3); OP(4, Z4); OP(5, Z5); OP(6, Z6); OP(7, Z7)
#define LOAD(i, Z) VMOVUPS (64*i)(DI), Z
#define SUBTRACT(i, Z) VFNMADD231PD.BCST (8*i)(R9), Z8, Z

// func downdateAVX512(a, b []float64, c *[64]float64)
TEXT ·downdateAVX512(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), R8
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), R9
	MOVQ c+48(FP), DI
	BLOCK(LOAD)
	JMP  test

loop:
	VMOVUPD (R8), Z8
	BLOCK(SUBTRACT)
	ADDQ $64, R8
	ADDQ $64, R9

test:
	SUBQ $8, CX
	JGE  loop
	BLOCK(STORE)
	VZEROUPPER
	RET
