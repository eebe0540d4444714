; A sixth-order Butterworth low-pass filter as three biquad sections, on a polled serial port.
; Each section is in direct form I, which cannot overflow inside:
;
;       y[n] = b0 x[n] + b1 x[n-1] + b2 x[n-2] + a1 y[n-1] + a2 y[n-2]

        .mmregs
        .global start, biquad_init, biquad, x, y

STAGES  .set    3
RRDY    .set    15-10           ; BIT counts from the top: bit 10 of SPC

        .bss    x,1
        .bss    y,1
        .bss    state,5*STAGES  ; for each section x[n], x[n-1], x[n-2], y[n-1], y[n-2]
coefs   .usect  "table",5*STAGES

        .text
start:  CALL    biquad_init
        SPLK    #0,PDWSR        ; no wait states
        SPLK    #08h,SPC        ; choose burst mode while the port is in reset,
enable: SPLK    #0C8h,SPC       ; then let it run

next:   BIT     SPC,RRDY
        BCND    next,NTC
        BLDD    #DRR,x
        CALL    biquad
        LMMR    DXR,#y
        B       next

; biquad_init empties the filter, fetches its coefficients, and sets DP and the modes.
biquad_init:
        LDP     #0
        SPM     1
        SETC    OVM
        LAR     AR1,#state
        MAR     *,AR1
        RPTZ    #5*STAGES-1
        SACL    *+
        LAR     AR1,#coefs
        RPT     #5*STAGES-1
        BLPD    #design,*+
        RET

; biquad filters x into y. It changes ACC, ACCB, PREG, TREG0, AR1, AR2, ARP and BRCR.
biquad: LAR     AR1,#state
        LAR     AR2,#coefs
        MAR     *,AR1
        LACC    x,16
        SPLK    #STAGES-1,BRCR
        RPTB    filtered-1
        SACH    *               ; each section's input is the last one's output
        ADRK    4
        LACC    #1,14           ; half of the last place, to round
        LT      *-,AR2          ; y[n-2]
        MPY     *+,AR1
        LTD     *-,AR2          ; y[n-1], which LTD also ages
        MPY     *+,AR1
        LTA     *-,AR2          ; x[n-2]
        MPY     *+,AR1
        LTD     *-,AR2          ; x[n-1]
        MPY     *+,AR1
        LTD     *,AR2           ; x[n]
        MPY     *+,AR1
        APAC
        SACB                    ; the sum is Q30; doubling it by an addition clips it
        ADDB
        ADRK    3
        SACH    *+
        MAR     *+
filtered:
        SACH    y
        RET

; Q14, since a1 passes 1. The cut-off is an eighth of the sample rate.
;                   a2     a1    b2    b1    b0
design: .word    -3086, 13767, 1426, 2851, 1426
        .word    -5461, 15447, 1600, 3199, 1600
        .word   -11315, 19586, 2028, 4056, 2028
