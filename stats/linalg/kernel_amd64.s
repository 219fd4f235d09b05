#include "textflag.h"

// Adds to one column of the tile a column of a (Y12, Y13) times an element of b.
#define MULTIPLY(offset, scratch, top, bottom) \
	VBROADCASTSD offset(DI), scratch; \
	VFMADD231PD  Y12, scratch, top;   \
	VFMADD231PD  Y13, scratch, bottom

// Adds to one column of c a column of the tile times the scale (Y12).
#define STORE(top, bottom) \
	VFMADD213PD (DX), Y12, top;      \
	VFMADD213PD 32(DX), Y12, bottom; \
	VMOVUPD     top, (DX);           \
	VMOVUPD     bottom, 32(DX);      \
	ADDQ        R8, DX

// Zeroes a column of the tile, while the corresponding column of c is prefetched.
#define START(top, bottom) \
	VXORPD     top, top, top;          \
	VXORPD     bottom, bottom, bottom; \
	PREFETCHT0 (R9);                   \
	PREFETCHT0 56(R9);                 \
	ADDQ       R8, R9

// func addTileAVX2(depth int, scale float64, a, b, c *float64, stride int)
TEXT ·addTileAVX2(SB), NOSPLIT, $0-48
	MOVQ depth+0(FP), CX
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), DI
	MOVQ c+32(FP), DX
	MOVQ stride+40(FP), R8
	SHLQ $3, R8
	MOVQ DX, R9
	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	START(Y8, Y9)
	START(Y10, Y11)
	PCALIGN $32

next:
	VMOVUPD (SI), Y12
	VMOVUPD 32(SI), Y13
	MULTIPLY(0, Y14, Y0, Y1)
	MULTIPLY(8, Y15, Y2, Y3)
	MULTIPLY(16, Y14, Y4, Y5)
	MULTIPLY(24, Y15, Y6, Y7)
	MULTIPLY(32, Y14, Y8, Y9)
	MULTIPLY(40, Y15, Y10, Y11)
	ADDQ    $64, SI
	ADDQ    $48, DI
	DECQ    CX
	JNZ     next

	VBROADCASTSD scale+8(FP), Y12
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET

// func addScaledAVX2(n int, y *float64, scale float64, x *float64), for n >= 4
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-32
	MOVQ         n+0(FP), CX
	MOVQ         y+8(FP), DI
	VBROADCASTSD scale+16(FP), Y0
	MOVQ         x+24(FP), SI

four:
	VMOVUPD     (SI), Y1
	VFMADD213PD (DI), Y0, Y1
	VMOVUPD     Y1, (DI)
	ADDQ        $32, SI
	ADDQ        $32, DI
	SUBQ        $4, CX
	CMPQ        CX, $4
	JGE         four

one:
	DECQ        CX
	JL          done
	VMOVSD      (SI)(CX*8), X1
	VFMADD213SD (DI)(CX*8), X0, X1
	VMOVSD      X1, (DI)(CX*8)
	JMP         one

done:
	VZEROUPPER
	RET

#define ADD_PRODUCTS(offset, lanes) \
	VMOVUPD     offset(SI), Y4; \
	VFMADD231PD offset(DI), Y4, lanes

// func addProductsAVX2(n int, lanes *[16]float64, x, y *float64), for n a multiple of 16
TEXT ·addProductsAVX2(SB), NOSPLIT, $0-32
	MOVQ    n+0(FP), CX
	MOVQ    lanes+8(FP), DX
	MOVQ    x+16(FP), SI
	MOVQ    y+24(FP), DI
	VMOVUPD (DX), Y0
	VMOVUPD 32(DX), Y1
	VMOVUPD 64(DX), Y2
	VMOVUPD 96(DX), Y3

round:
	ADD_PRODUCTS(0, Y0)
	ADD_PRODUCTS(32, Y1)
	ADD_PRODUCTS(64, Y2)
	ADD_PRODUCTS(96, Y3)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $16, CX
	JG   round

	VMOVUPD Y0, (DX)
	VMOVUPD Y1, 32(DX)
	VMOVUPD Y2, 64(DX)
	VMOVUPD Y3, 96(DX)
	VZEROUPPER
	RET
