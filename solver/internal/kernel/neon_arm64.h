// The floating-point vector instructions, under their names in the Arm Architecture Reference Manual.
// Go's assembler lacks all but the plain FMLA and FMLS, which are here so that all arithmetic reads alike.
// Operands are the numbers of registers, in Go's order: FSUB_4S(1, 2, 3) sets V3 to V2 − V1.
// 4S is four float32s, and 2D is two float64s.
//
// The kernels keep to R0–R15, since the system or Go reserves R18, R27 and R28.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))

#define FADD_4S(m, n, d)  ENCODE(0x4e20d400, m, n, d) // d = n + m
#define FSUB_4S(m, n, d)  ENCODE(0x4ea0d400, m, n, d) // d = n − m
#define FMUL_4S(m, n, d)  ENCODE(0x6e20dc00, m, n, d) // d = n·m
#define FDIV_4S(m, n, d)  ENCODE(0x6e20fc00, m, n, d) // d = n/m
#define FMLA_4S(m, n, d)  ENCODE(0x4e20cc00, m, n, d) // d += n·m
#define FMLS_4S(m, n, d)  ENCODE(0x4ea0cc00, m, n, d) // d −= n·m
#define FMAX_4S(m, n, d)  ENCODE(0x4e20f400, m, n, d) // d = max(n, m)
#define FABD_4S(m, n, d)  ENCODE(0x6ea0d400, m, n, d) // d = |n − m|
#define FCMGT_4S(m, n, d) ENCODE(0x6ea0e400, m, n, d) // d = all ones where n > m, and 0 elsewhere
#define FADDP_4S(m, n, d) ENCODE(0x6e20d400, m, n, d) // d = n₀+n₁, n₂+n₃, m₀+m₁, m₂+m₃

#define FADD_2D(m, n, d)  ENCODE(0x4e60d400, m, n, d)
#define FMLA_2D(m, n, d)  ENCODE(0x4e60cc00, m, n, d)
#define FADDP_2D(m, n, d) ENCODE(0x6e60d400, m, n, d) // d = n₀+n₁, m₀+m₁

// These multiply all of n by one lane of m.
#define LANE_S(lane) (((lane)&1)<<21 | ((lane)>>1)<<11)
#define LANE_D(lane) ((lane)<<11)

#define FMUL_4S_LANE(m, lane, n, d) ENCODE(0x4f809000 | LANE_S(lane), m, n, d)
#define FMLA_4S_LANE(m, lane, n, d) ENCODE(0x4f801000 | LANE_S(lane), m, n, d)
#define FMLS_4S_LANE(m, lane, n, d) ENCODE(0x4f805000 | LANE_S(lane), m, n, d)
#define FMUL_2D_LANE(m, lane, n, d) ENCODE(0x4fc09000 | LANE_D(lane), m, n, d)
#define FMLA_2D_LANE(m, lane, n, d) ENCODE(0x4fc01000 | LANE_D(lane), m, n, d)
#define FMLS_2D_LANE(m, lane, n, d) ENCODE(0x4fc05000 | LANE_D(lane), m, n, d)

// A row is 64 bytes in four consecutive registers, and goes by the number of the first.
// ROW applies OP to three rows, and ROW_BY to two rows and one lane of the register m.
#define ROW(OP, m, n, d) \
	OP(m, n, d); OP(m+1, n+1, d+1); OP(m+2, n+2, d+2); OP(m+3, n+3, d+3)
#define ROW_BY(OP, m, lane, n, d) \
	OP(m, lane, n, d); OP(m, lane, n+1, d+1); OP(m, lane, n+2, d+2); OP(m, lane, n+3, d+3)

// The rows as VLD1 and VST1 take them, whatever their numbers' width.
#define ROW0  [V0.S4, V1.S4, V2.S4, V3.S4]
#define ROW4  [V4.S4, V5.S4, V6.S4, V7.S4]
#define ROW8  [V8.S4, V9.S4, V10.S4, V11.S4]
#define ROW12 [V12.S4, V13.S4, V14.S4, V15.S4]
#define ROW16 [V16.S4, V17.S4, V18.S4, V19.S4]
#define ROW20 [V20.S4, V21.S4, V22.S4, V23.S4]
#define ROW24 [V24.S4, V25.S4, V26.S4, V27.S4]

// RECTIFY sets the row d to max(0, d), given a register of zeros.
#define RECTIFY(zero, d) \
	FMAX_4S(zero, d, d); FMAX_4S(zero, d+1, d+1); FMAX_4S(zero, d+2, d+2); FMAX_4S(zero, d+3, d+3)

// SUM4 leaves the sum of x's lanes in every lane of sum.
#define SUM4(x, sum) FADDP_4S(x, x, sum); FADDP_4S(sum, sum, sum)

#define ZERO(V) VMOVI $0, V.B16
#define ZERO4(A, B, C, D) ZERO(A); ZERO(B); ZERO(C); ZERO(D)
