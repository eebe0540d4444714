; A 64-point complex FFT: radix 2, decimation in time, with bit-reversed addressing.
; Each stage halves its results, so spectrum is the DFT of signal divided by 64, and nothing
; overflows while no input's magnitude reaches 1. A point is two Q15 words, the real one first.

        .mmregs
        .global start, done, fft, signal, spectrum

N       .set    64

        .bss    span,1          ; words between the two points of a butterfly
        .bss    groups,1        ; butterflies that share a twiddle factor
        .bss    offset,1        ; of the first of them
        .bss    angle,1         ; the address of the next twiddle factor
        .bss    cosine,1
        .bss    sine,1
        .bss    re,1            ; the lower point, turned by the twiddle factor
        .bss    im,1
spectrum .usect "result",2*N

        .data
signal: .loop   4               ; something to transform: four periods of a square wave
        .loop   N/8
        .word   16000, 0
        .endloop
        .loop   N/8
        .word   -16000, 0
        .endloop
        .endloop

        .text
start:  LACL    #0
        SAMM    PDWSR           ; no wait states
        CALL    fft
done:   B       done

; fft transforms signal into spectrum.
; It changes ACC, PREG, TREG0, AR1, AR2, ARP, INDX, BRCR, DP, PM and SXM.
fft:    LDP     #0
        SPM     1
        SETC    SXM
        SPLK    #N,INDX         ; half the length of the array
        LAR     AR1,#signal
        LAR     AR2,#spectrum
        MAR     *,AR1
        SPLK    #N-1,BRCR
        RPTB    sorted-1
        LACC    *+,16
        OR      *+,AR2
        SACH    *+
        SACL    *-
        MAR     *BR0+,AR1       ; add INDX with the carries running downward
sorted: SPLK    #2,span
        SPLK    #N/2,groups

stage:  LACC    span,1
        SUB     #1
        SAMM    INDX            ; from an imaginary part to the next group's real part
        SPLK    #0,offset
        SPLK    #twiddles,angle

factor: LACL    angle
        TBLR    cosine
        ADD     #1
        TBLR    sine
        LACL    angle
        ADD     groups,1
        SACL    angle
        LACL    offset
        ADD     #spectrum
        SAMM    AR1             ; the upper point, a
        ADD     span
        SAMM    AR2             ; the lower point, b
        LACL    groups
        SUB     #1
        SAMM    BRCR
        MAR     *,AR2
        RPTB    turned-1
        LT      sine            ; t = b (cos - j sin)
        MPY     *+
        LTP     cosine
        NEG
        MPY     *-
        MPYA    *+
        SACH    im
        LTP     sine
        MPY     *-,AR1
        APAC
        SACH    re
        LACC    *,15            ; a = (a + t) / 2 and b = (a - t) / 2
        ADD     re,15
        SACH    *+,0,AR2
        SUB     re,16
        SACH    *+,0,AR1
        LACC    *,15
        ADD     im,15
        SACH    *0+,0,AR2
        SUB     im,16
        SACH    *0+
turned: LACL    offset
        ADD     #2
        SACL    offset
        SUB     span
        BCND    factor,LT

        LACC    span,1
        SACL    span
        LACL    groups
        SFR
        SACL    groups
        BCND    stage,NEQ
        RET

; The cosine and sine of each 64th of a turn, for half a turn.
twiddles:
        .word    32767,     0,   32610,  3212,   32138,  6393,   31357,  9512
        .word    30274, 12540,   28899, 15447,   27246, 18205,   25330, 20788
        .word    23170, 23170,   20788, 25330,   18205, 27246,   15447, 28899
        .word    12540, 30274,    9512, 31357,    6393, 32138,    3212, 32610
        .word        0, 32767,   -3212, 32610,   -6393, 32138,   -9512, 31357
        .word   -12540, 30274,  -15447, 28899,  -18205, 27246,  -20788, 25330
        .word   -23170, 23170,  -25330, 20788,  -27246, 18205,  -28899, 15447
        .word   -30274, 12540,  -31357,  9512,  -32138,  6393,  -32610,  3212
