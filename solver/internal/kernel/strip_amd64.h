// STRIP takes a strip's number of entries in BX, the rank in CX and the first
// panel of V in R9. It leaves the bytes of a panel's columns in CX, the distance
// between panels in DX, and the strip's own panel in R8, at offset AX.
#define STRIP \
	SHLQ  $6, CX; \
	LEAQ  64(CX), DX; \
	SHRQ  $8, BX; \
	LEAQ  -1(BX), AX; \
	IMULQ DX, AX; \
	LEAQ  (R9)(AX*1), R8
