; Division and square root, for a chip that has an instruction for neither.
; Both routines want DP = 0.

        .global start, done, divide, sqrt
        .global dividend, divisor, quotient, remainder, square, root

        .data
dividend .word  -1000           ; something to work on
divisor .word   7
square  .word   001Eh, 8480h    ; 2,000,000, the high word first

        .bss    quotient,1
        .bss    remainder,1
        .bss    root,1
        .bss    scratch,1
        .bss    place,1

        .text
start:  LDP     #0
        CALL    divide
        CALL    sqrt
done:   B       done

; divide gives the quotient and remainder of two signed words as C does: the quotient is cut
; toward zero and the remainder has the dividend's sign. The divisor must not be 0 or -32768.
; It changes ACC, TC and SXM.
divide: SETC    SXM
        LACC    divisor
        ABS
        SACL    scratch
        LACC    dividend
        ABS
        RPT     #15
        SUBC    scratch         ; one bit of the quotient each time
        SACH    remainder
        SACL    quotient

        BIT     dividend,0      ; bit code 0 is the sign
        LACL    remainder
        XC      1,TC
        NEG
        SACL    remainder

        LACL    dividend
        XOR     divisor
        SACL    scratch
        BIT     scratch,0
        LACL    quotient
        XC      1,TC
        NEG
        SACL    quotient
        RET

; sqrt gives the greatest root whose square does not pass the unsigned 32-bit number in square.
; It tries each bit from the top, and changes ACC, PREG, TREG0 and PM.
sqrt:   SPM     0
        SPLK    #0,root
        SPLK    #8000h,place
try:    LACL    root
        OR      place
        SACL    scratch
        LT      scratch
        MPYU    scratch
        LACC    square,16
        OR      square+1
        SPAC                    ; C stays set unless this borrows
        LACL    scratch
        XC      1,C
        SACL    root
        LACL    place
        SFR
        SACL    place
        BCND    try,NEQ
        RET
