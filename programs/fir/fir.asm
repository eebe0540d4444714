; A 32-tap low-pass FIR filter on the serial port, at one cycle a tap.
; It passes what lies below an eighth of the sample rate: 1 kHz at 8 kHz.

        .mmregs
        .global start, fir_init, fir, x, y

TAPS    .set    32
RINT    .set    10h             ; the receive interrupt's bit in IMR and IFR

        .bss    x,TAPS+1,1      ; the delay line, newest first; MACD pushes one word off its end
        .bss    y,1

        .text
start:  LDP     #0
        SPLK    #0,PDWSR        ; no wait states
        SPLK    #3,PRD          ; on the starter kit the timer clocks the codec: 7,716 Hz
        SPLK    #20h,TCR
        SPLK    #08h,SPC        ; choose burst mode while the port is in reset,
enable: SPLK    #0C8h,SPC       ; then let it run
        SPLK    #RINT,IMR       ; INTM stays set, so a sample ends IDLE without a handler
        CALL    fir_init

next:   IDLE
        LACL    #RINT
        SAMM    IFR
        SMMR    DRR,#x
        CALL    fir
        LACL    y
        AND     #0FFFCh         ; a codec takes the two low bits as a command
        SAMM    DXR
        B       next

; fir_init empties the delay line and sets the modes and the data page that fir needs.
fir_init:
        LDP     #x
        SPM     1               ; Q15 times Q15 gives Q31
        SETC    OVM             ; clip, rather than wrap round
        LAR     AR1,#x
        MAR     *,AR1
        RPTZ    #TAPS-1
        SACL    *+
        RET

; fir filters the new sample in x into y. It changes ACC, PREG, TREG0, AR1 and ARP.
fir:    LAR     AR1,#x+TAPS-1
        MAR     *,AR1
        LACC    #1,15           ; half of the last place, to round
        ZPR
        RPT     #TAPS-1
        MACD    taps,*-         ; multiply, accumulate, and age the sample
        APAC                    ; the last product is still in PREG
        SACH    y
        RET

; A sinc under a Hamming window, in Q15. The first tap meets the oldest sample.
taps:   .word     -21,   -59,   -84,   -52,    77,   272,   386,   221
        .word    -300,  -971, -1301,  -729,  1014,  3632,  6289,  7964
        .word    7964,  6289,  3632,  1014,  -729, -1301,  -971,  -300
        .word     221,   386,   272,    77,   -52,   -84,   -59,   -21
