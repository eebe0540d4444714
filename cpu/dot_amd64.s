//go:build !purego

#include "textflag.h"

// Reverses the words of each half of a vector.
DATA mirror<>+0(SB)/8, $0x09080B0A0D0C0F0E
DATA mirror<>+8(SB)/8, $0x0100030205040706
GLOBL mirror<>(SB), RODATA|NOPTR, $16

// Sixteen words of zeros and then of ones: from word n on, a mask for the last n.
DATA tail<>+32(SB)/8, $-1
DATA tail<>+40(SB)/8, $-1
DATA tail<>+48(SB)/8, $-1
DATA tail<>+56(SB)/8, $-1
GLOBL tail<>(SB), RODATA|NOPTR, $64

// Adds the products of Y2 and the samples at DI to Y0, and their magnitudes to Y1.
#define ACCUMULATE(forward) \
	VMOVDQU  (DI), Y3       \
	TESTB    BX, BX         \
	JZ       forward        \
	VPSHUFB  Y6, Y3, Y3     \
	VPERMQ   $0x4E, Y3, Y3  \
forward:                    \
	VPMADDWD Y2, Y3, Y4     \
	VPADDD   Y4, Y0, Y0     \
	VPABSW   Y2, Y2         \
	VPABSW   Y3, Y3         \
	VPMULHUW Y2, Y3, Y4     \
	VPMADDWD Y7, Y4, Y4     \
	VPADDD   Y4, Y1, Y1

// func vectorDot(coefficients, samples *uint16, count int, reversed bool) (sum, bound uint32)
TEXT ·vectorDot(SB), NOSPLIT, $0-40
	MOVQ           coefficients+0(FP), SI
	MOVQ           samples+8(FP), DI
	MOVQ           count+16(FP), CX
	MOVBLZX        reversed+24(FP), BX
	VBROADCASTI128 mirror<>(SB), Y6
	VPCMPEQW       Y7, Y7, Y7
	VPABSW         Y7, Y7
	VPXOR          Y0, Y0, Y0
	VPXOR          Y1, Y1, Y1
	MOVQ           DI, R8            // the samples of the last vector
	LEAQ           -32(DI)(CX*2), R9
	MOVQ           $32, DX
	TESTB          BX, BX
	CMOVQEQ        R9, R8
	JZ             vector
	MOVQ           R9, DI
	NEGQ           DX

vector:
	VMOVDQU (SI), Y2
	ACCUMULATE(whole)
	ADDQ    $32, SI
	ADDQ    DX, DI
	SUBQ    $16, CX
	CMPQ    CX, $16
	JAE     vector
	TESTQ   CX, CX
	JZ      total

	// The last vector overlaps the one before, so the coefficients that are done are masked.
	LEAQ    tail<>(SB), AX
	VMOVDQU -32(SI)(CX*2), Y2
	VPAND   (AX)(CX*2), Y2, Y2
	MOVQ    R8, DI
	ACCUMULATE(part)

total:
	VPHADDD      Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VPEXTRD      $1, X0, DX
	VZEROUPPER
	ADDQ         count+16(FP), DX
	MOVL         AX, sum+32(FP)
	MOVL         DX, bound+36(FP)
	RET
