; A DTMF (touch-tone) detector for 8 kHz samples on the serial port. It measures the eight tones
; with Goertzel's algorithm, 205 samples at a time, and writes each key to port 0 once, in ASCII.
; It judges by power alone; one for a line that carries speech would test twist and harmonics too.

        .mmregs
        .global start, powers

TONES   .set    8
BLOCK   .set    205
QUIET   .set    50              ; the power of a tone at about a twentieth of full scale
NONE    .set    16              ; a row or a column that is off the keypad
RRDY    .set    15-10           ; BIT counts from the top: bit 10 of SPC

        .bss    powers,TONES    ; the four rows, then the four columns
        .bss    sample,1
        .bss    partial,1
        .bss    place,1
        .bss    key,1
        .bss    held,1          ; the key of the block before; it follows key, for DMOV
filters .usect  "bank",3*TONES  ; for each tone its cosine, s[n-1] and s[n-2]

        .text
start:  LDP     #0
        SPLK    #0,PDWSR        ; no wait states
        SPM     1
        SETC    SXM
        SPLK    #08h,SPC        ; choose burst mode while the port is in reset,
enable: SPLK    #0C8h,SPC       ; then let it run
silent: SPLK    #0,held

block:  LAR     AR1,#filters
        MAR     *,AR1
        LACC    #cosines
        SPLK    #TONES-1,BRCR
        RPTB    cleared-1
        TBLR    *+
        ADD     #1
        SPLK    #0,*+
        SPLK    #0,*+
cleared:
        LAR     AR3,#BLOCK-1

next:   BIT     SPC,RRDY
        BCND    next,NTC
        BLDD    #DRR,sample
        LAR     AR1,#filters
        SPLK    #TONES-1,BRCR
        RPTB    stepped-1
        LT      *+              ; s[n] = x / 256 + 2 cos s[n-1] - s[n-2]
        MPY     *+
        LACC    sample,8
        SUB     *-,16
        APAC
        APAC
        ADD     #1,15           ; round
        DMOV    *
        SACH    *+
        MAR     *+
stepped:
        MAR     *,AR3
        BANZ    next,*-,AR1

        LAR     AR1,#filters
        LAR     AR2,#powers
        SPLK    #TONES-1,BRCR
        RPTB    measured-1
        LT      *+              ; power = s1 s1 + s2 s2 - 2 cos s1 s2
        MPY     *
        SPH     partial
        ZAP
        SQRA    *+
        LTA     partial
        MPY     *
        SPAC
        SQRS    *+,AR2
        APAC
        SACH    *+,2,AR1
measured:
        LAR     AR2,#powers
        CALL    loudest
        LACC    place,2
        SACL    key
        CALL    loudest
        LACL    key
        ADD     place
        SUB     #NONE
        BCND    silent,GEQ
        ADD     #keys+NONE
        TBLR    key
        LACL    key
        SUB     held
        BCND    block,EQ
        OUT     key,0
        DMOV    key
        B       block

; loudest passes over four powers at AR2. It sets place to 3 if the first is the greatest, down
; to 0 if the last is, or to NONE if all are quiet.
loudest:
        SPLK    #NONE,place
        LACL    #QUIET
        SACB
        LAR     AR3,#3
        MAR     *,AR2
louder: LACL    *+
        CRGT                    ; keeps the greater in ACCB, and sets C if that is the new one
        MAR     *,AR3           ; XC tests what stood one instruction earlier
        XC      1,C
        SAR     AR3,place
        BANZ    louder,*-,AR2
        RET

;                 697    770    852    941   1209   1336   1477  1633 Hz
cosines:
        .word   27980, 26956, 25701, 24219, 19073, 16325, 13085, 9315
keys:   .byte   "D#0*C987B654A321"
