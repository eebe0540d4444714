; lms: a 32-tap adaptive filter learns an echo path from blocks of 64 noise samples.

        .mmregs
        .global done

        .copy   "common.inc"
window  .set    63h             ; the address of the oldest sample under the filter
gain    .set    64h
step    .set    65h             ; the error times the gain
one     .set    66h
weights .set    100h
noise   .set    300h
errors  .set    800h

TAPS    .set    32
BLOCK   .set    64

        .text
start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #26h,PMST       ; OVLY, NDX, TRM
        SPLK    #31821,factor
        SPLK    #1200,gain
        SPLK    #1,one

pass:   SPM     0
        LAR     AR1,#noise
        MAR     *,AR1
        SPLK    #TAPS+BLOCK-1,BRCR
        RPTB    drawn-1
        Draw
        LACC    random,15
        SACH    *+
drawn:  SPM     1
        LAR     AR3,#noise
        LAR     AR4,#errors
        LAR     AR5,#BLOCK-1

sample: SAR     AR3,window
        LAR     AR1,window
        LAR     AR2,#weights
        SPLK    #TAPS/2-1,BRCR
        ZAP
        RPTB    summed-1
        LTA     *+,AR2
        MPY     *+,AR1
        LTA     *+,AR2
        MPY     *+,AR1
summed: APAC
        NEG
        SBRK    4               ; the echo path has two reflections
        ADD     *,15
        SBRK    13
        SUB     *,14,AR4
        SACH    *
        LT      *+,AR1
        MPY     gain
        SPH     step

        LAR     AR1,window
        LAR     AR2,#weights
        LT      step
        SPLK    #TAPS-1,BRCR
        RPTB    adapted-1
        MPY     *+,AR2
        LACC    *,16
        ADD     one,15
        APAC
        SACH    *+,0,AR1
adapted:
        MAR     *,AR3
        MAR     *+,AR5
        BANZ    sample,*-,AR1

        LAR     AR2,#errors
        MAR     *,AR2
        SPLK    #BLOCK-1,BRCR
        Mix
        Again
done:   B       done
        .end
