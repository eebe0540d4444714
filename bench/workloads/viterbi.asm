; viterbi: 64 random bits through a rate 1/2 convolutional code of 16 states and a noisy channel,
; and back by soft-decision Viterbi decoding.

        .mmregs
        .global done

        .copy   "common.inc"
shifter .set    63h             ; the encoder's last five bits
symbol  .set    64h
branch  .set    65h
choices .set    66h
state   .set    67h
old     .set    68h             ; the addresses of the two sets of path metrics
new     .set    69h
metrics .set    6Ch             ; the four branch metrics of this step
paths   .set    100h
soft    .set    300h
history .set    800h            ; a word of decisions for each step
decoded .set    900h

STATES  .set    16
BITS    .set    64

        .text
start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #26h,PMST       ; OVLY, NDX, TRM
        SPLK    #31821,factor

pass:   SPLK    #0,shifter
        LAR     AR1,#soft
        LAR     AR2,#BITS-1
        MAR     *,AR1
encode: CALL    draw
        BIT     random,0
        LACC    shifter,1
        XC      1,TC
        ADD     #1
        AND     #31
        SACL    shifter
        ADD     #outputs
        TBLR    symbol
        BIT     symbol,14
        CALL    send
        BIT     symbol,15
        CALL    send
        MAR     *,AR2
        BANZ    encode,*-,AR1

        SPLK    #paths,old
        SPLK    #paths+STATES,new
        LAR     AR1,old
        SPLK    #1000,*+        ; the encoder starts in state 0
        LACL    #0
        RPT     #STATES-2
        SACL    *+
        LAR     AR5,#soft
        LAR     AR6,#history
        LAR     AR7,#BITS-1
        MAR     *,AR5

step:   LACC    *+
        ADD     *
        SACL    metrics+3
        NEG
        SACL    metrics
        ADD     *+,1,AR4
        SACL    metrics+1
        NEG
        SACL    metrics+2
        LAR     AR1,old         ; states j and j+8 both lead to 2j and 2j+1
        LAR     AR3,new
        LACL    old
        ADD     #STATES/2
        SAMM    AR2
        SPLK    #STATES/2-1,BRCR
        LAR     AR0,#0
        RPTB    selected-1
        LAMM    AR0
        SFL
        ADD     #outputs
        TBLR    symbol
        LACL    symbol
        ADD     #metrics
        SACL    symbol
        LAR     AR4,symbol
        LACC    *,0,AR1
        SACL    branch
        ADD     *,0,AR2         ; add, compare, select
        SACB
        LACC    *,0,AR3
        SUB     branch
        CRGT
        SACL    *+,0,AR1
        LACC    choices,1
        XC      1,C
        ADD     #1
        SACL    choices
        LACC    *+,0,AR2
        SUB     branch
        SACB
        LACC    *+,0,AR3
        ADD     branch
        CRGT
        SACL    *+,0,AR0
        LACC    choices,1
        XC      1,C
        ADD     #1
        SACL    choices
        MAR     *+,AR4
selected:
        MAR     *,AR6
        SACL    *+,0,AR7
        LACL    old
        LAR     AR1,new
        SAR     AR1,old
        SACL    new
        BANZ    step,*-,AR5

        LACL    shifter         ; trace back from the state that the encoder ended in
        AND     #STATES-1
        SACL    state
        LAR     AR6,#history+BITS-1
        LAR     AR1,#decoded+BITS-1
        LAR     AR7,#BITS-1
        MAR     *,AR1
back:   LACL    state
        AND     #1
        SACL    *-,0,AR6
        LACL    state
        ADD     #masks
        TBLR    symbol
        LACL    *-,AR7
        AND     symbol
        BCNDD   lower,EQ
        LACC    state,15
        NOP
        ADD     #STATES,15
lower:  SACH    state
        BANZ    back,*-,AR1

        LAR     AR2,#decoded
        MAR     *,AR2
        SPLK    #BITS-1,BRCR
        Mix
        ADD     choices
        Again
done:   B       done

; send writes the bit in TC as a soft value: 32 or -32, with noise.
send:   CALL    draw
        LACC    random,6
        SACH    *
        LACC    *
        SUB     #32
        XC      1,TC
        ADD     #64
        RETD
        SACL    *+
        NOP

draw:
        Draw
        RET

outputs:                        ; of the generators 23 and 35 octal
        .word   0, 3, 2, 1, 1, 2, 3, 0, 1, 2, 3, 0, 0, 3, 2, 1
        .word   3, 0, 1, 2, 2, 1, 0, 3, 2, 1, 0, 3, 3, 0, 1, 2
masks:  .word   8000h, 4000h, 2000h, 1000h, 800h, 400h, 200h, 100h
        .word   80h, 40h, 20h, 10h, 8, 4, 2, 1
        .end
