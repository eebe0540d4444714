; A 16-tap adaptive filter, trained by least mean squares, as an echo canceller.
; Port 0 gives what was sent and port 1 what came back. Port 2 takes what is left of the echo.
;
; MAC wants its coefficients in program memory, but adapting them means writing to them.
; The C50's SARAM answers in both spaces at the same addresses, so the weights live there.

        .mmregs
        .global start, lms_init, lms, x, desired, error, weights

TAPS    .set    16
MU      .set    8192            ; the rate of learning: 0.25 in Q15

        .bss    x,TAPS+1        ; the delay line, newest first; DMOV pushes one word off its end
        .bss    desired,1
        .bss    error,1
        .bss    step,1
weights .usect  "shared",TAPS   ; the oldest sample's first

        .text
start:  CALL    lms_init
        SPLK    #0,PDWSR        ; no wait states for memory; the ports keep theirs
next:   IN      x,0
        IN      desired,1
        CALL    lms
        OUT     error,2
        B       next

; lms_init forgets the samples and the weights, and sets DP, the memory map and the modes.
lms_init:
        LDP     #0
        OPL     #30h,PMST       ; OVLY and RAM
        SPM     1
        SETC    OVM
        LAR     AR1,#x
        MAR     *,AR1
        RPTZ    #TAPS-1
        SACL    *+
        LAR     AR1,#weights
        RPT     #TAPS-1
        SACL    *+
        RET

; lms predicts desired from the new sample in x, stores the error, and learns from it.
; It changes ACC, PREG, TREG0, AR1, AR2, ARP and BRCR.
lms:    LAR     AR1,#x+TAPS-1
        MAR     *,AR1
        RPTZ    #TAPS-1
        MAC     weights,*-
        APAC
        NEG
        ADD     desired,16
        SACH    error

        LT      error           ; each weight gains MU * error * its sample
        MPY     #MU
        SPH     step
        LT      step
        LAR     AR1,#x+TAPS-1
        LAR     AR2,#weights
        SPLK    #TAPS-1,BRCR
        RPTB    adapted-1
        MPY     *
        DMOV    *-,AR2
        ZALR    *               ; the weight, with half a place added to round it
        APAC
        SACH    *+,0,AR1
adapted:
        RET
