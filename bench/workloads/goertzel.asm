; goertzel: the power at the eight DTMF frequencies in blocks of 205 samples, and the strongest.

        .mmregs
        .global done

        .copy   "common.inc"
input   .set    63h
partial .set    64h
bank    .set    100h            ; for each tone: its cosine in Q15, s[n-1], s[n-2]
powers  .set    300h            ; and after them the number of the strongest

TONES   .set    8
BLOCK   .set    205

        .text
start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #26h,PMST       ; OVLY, NDX, TRM
        SPLK    #31821,factor

pass:   LAR     AR1,#bank
        MAR     *,AR1
        SPLK    #TONES-1,BRCR
        LACC    #cosines
        RPTB    cleared-1
        TBLR    *+
        ADD     #1
        SPLK    #0,*+
        SPLK    #0,*+
cleared:
        LAR     AR3,#BLOCK-1

sample: SPM     0
        Draw
        SACL    input
        SPM     1
        LAR     AR1,#bank
        SPLK    #TONES-1,BRCR
        RPTB    stepped-1
        LT      *+              ; s[n] = x + 2 cos s[n-1] - s[n-2]
        MPY     *
        LAR     AR7,*+
        LACC    *,16
        NEG
        ADD     input,9
        APAC
        APAC
        SAR     AR7,*-
        SACH    *+
        MAR     *+
stepped:
        MAR     *,AR3
        BANZ    sample,*-,AR1

        LAR     AR1,#bank
        LAR     AR2,#powers
        LAR     AR3,#TONES-1
        LACL    #0
        SACB
power:  LT      *+              ; s1 s1 + s2 s2 - 2 cos s1 s2
        MPY     *+
        SPH     partial
        LT      partial
        MPY     *-
        LACL    #0
        LTA     *
        APAC
        NEG
        MPY     *+
        LTA     *
        MPY     *+,AR2
        APAC
        SACH    *+,4,AR3
        CRGT
        NOP
        XC      1,C
        SAR     AR3,partial+1
        BANZ    power,*-,AR1
        MAR     *,AR2
        BLDD    #partial+1,*

        LAR     AR2,#powers
        MAR     *,AR2
        SPLK    #TONES+1-1,BRCR
        Mix
        Again
done:   B       done

cosines:
        .word   27980, 26956, 25701, 24219, 19073, 16325, 13085, 9315
        .end
