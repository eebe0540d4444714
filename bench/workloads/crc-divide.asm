; crc-divide: a bit-serial CRC of 24 random words, and each running value put in decimal by
; shift-and-subtract division.

        .mmregs
        .global done

        .copy   "common.inc"
crc     .set    63h
divisor .set    64h
value   .set    65h
results .set    300h            ; for each word, the CRC and its five digits

WORDS   .set    24

        .text
start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #26h,PMST       ; OVLY, NDX, TRM
        SPLK    #31821,factor
        SPLK    #10,divisor
        CLRC    SXM

pass:   SPLK    #0FFFFh,crc
        LAR     AR1,#results
        LAR     AR2,#WORDS-1
word:
        Draw
        XOR     crc
        SACL    crc
        LAR     AR3,#15
        MAR     *,AR3
        LACL    crc
shift:  SFR
        BCND    even,NC
        XOR     #0A001h
even:   BANZ    shift,*-
        SACL    crc
        SACL    value
        MAR     *,AR1
        SACL    *+
        LAR     AR3,#4
digit:  CALL    divide
        SACH    *+,0,AR3
        BANZ    digit,*-,AR1
        MAR     *,AR2
        BANZ    word,*-,AR1

        LAR     AR2,#results
        MAR     *,AR2
        SPLK    #6*WORDS-1,BRCR
        Mix
        Again
done:   B       done

; divide replaces value by its quotient, and leaves the remainder in the high half of ACC.
divide: SPLK    #15,BRCR
        LACL    value
        RPTB    divided-1
        SUB     divisor,15
        SFL
        ADD     #1
        XC      2,LT            ; it did not go: take the subtraction and the bit back
        ADD     divisor,16
        SUB     #1
        SACL    value
divided:
        RET
        .end
