; serial-filter: blocks of 32 samples go round the serial port's loopback. The receive interrupt
; filters each with 16 taps and sends the next, while the main program measures the block.

        .mmregs
        .global done

        .copy   "common.inc"
left    .set    63h             ; samples not yet received
input   .set    100h
line    .set    300h
output  .set    800h            ; and after it, the input's energy and its peak

TAPS    .set    16
BLOCK   .set    32

        .text
        B       start           ; IPTR makes this the table of vectors
        .space  8*16
        B       receive

start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #6026h,PMST     ; IPTR, OVLY, NDX, TRM
        SPLK    #31821,factor
        SPLK    #3Ah,SPC        ; loopback, burst mode, the chip's own clock and frames
        SPLK    #0FAh,SPC
        SPLK    #10h,IMR
        CLRC    INTM

pass:   LAR     AR1,#input
        MAR     *,AR1
        SPLK    #BLOCK-1,BRCR
        RPTB    drawn-1
        Draw
        SACL    *+
drawn:  SPLK    #BLOCK,left
        LAR     AR5,#input+1    ; AR5 to AR7 belong to the handler
        LAR     AR6,#output
        LMMR    DXR,#input

        LAR     AR1,#input
        SPM     3
        ZAP
        RPT     #BLOCK-1
        SQRA    *+
        APAC
        SPM     0
        LAR     AR2,#output+BLOCK
        MAR     *,AR2
        SACH    *+,0,AR1
        LACL    #0
        SACB
        LAR     AR1,#input
        SPLK    #BLOCK-1,BRCR
        RPTB    peaked-1
        LACC    *+
        ABS
        CRGT
peaked: MAR     *,AR2
        SACL    *
wait:   LACL    left
        BCND    wait,NEQ

        LAR     AR2,#output
        MAR     *,AR2
        SPLK    #BLOCK+2-1,BRCR
        Mix
        Again
        SETC    INTM
done:   B       done

receive:
        SMMR    DRR,#line
        LACL    left
        SUB     #1
        SACL    left
        BCNDD   filter,EQ
        MAR     *,AR5
        SPM     1
        LACL    *+
        SAMM    DXR
filter: LAR     AR7,#line+TAPS-1
        MAR     *,AR7
        RPTZ    #TAPS-1
        MACD    taps,*-
        APAC
        MAR     *,AR6
        SACH    *+
        RETE

taps:   .word   -114, -159, -139, 291, 1450, 3284, 5246, 6524
        .word   6524, 5246, 3284, 1450, 291, -139, -159, -114
        .end
