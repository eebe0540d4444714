; An echo for TI's starter kit: each sound comes back a quarter of a second later, half as loud,
; again and again. It starts the TLC32040 codec at 8 kHz and works in the receive interrupt,
; with one of the chip's circular buffers as the delay line.

        .mmregs
        .global start

DELAY   .set    2000            ; samples
RINT    .set    10h             ; bits of IMR and IFR
XINT    .set    20h
TA      .set    25              ; the rate is 10 MHz / (2 * TA * TB)
TB      .set    25

past    .usect  "line",DELAY

        .sect   "vectors"
        B       receive
        RETE                    ; XINT only has to end an IDLE

        .text
start:  LDP     #0
        SETC    OVM             ; clip, rather than wrap round
        SETC    SXM
        SPLK    #1,PRD          ; the timer gives the codec its 10 MHz clock
        SPLK    #20h,TCR
        SPLK    #08h,SPC        ; choose burst mode while the port is in reset,
enable: SPLK    #0C8h,SPC       ; then let it run

        SPLK    #80h,GREG       ; reading global memory pulls BR low, which resets the codec
        LAR     AR1,#0FFFFh
        MAR     *,AR1
pulse:  RPT     #999
        LACL    *
        SPLK    #0,GREG

clear:  LAR     AR1,#past
        RPTZ    #DELAY-1
        SACL    *+
        LAR     AR1,#past
        SPLK    #past,CBSR1
        SPLK    #past+DELAY-1,CBER1
        SPLK    #8+1,CBCR       ; buffer 1 is on, and AR1 goes round it

        SPLK    #XINT,IMR
        CLRC    INTM
        LACC    #(TA<<9)+(TA<<2)
        CALL    program
        LACC    #(TB<<9)+(TB<<2)+2
        CALL    program
        SPLK    #RINT,IMR
sleep:  IDLE
        B       sleep

; program sends the codec the setting in ACC. A sample whose low bits are both set announces it.
; DXR is free again, and XINT comes, as soon as a word moves on to the shift register.
program:
        SPLK    #3,DXR
        IDLE
        SAMM    DXR
        IDLE
        SPLK    #0,DXR
        IDLE
        RET

receive:
        LACC    DRR,16
        ADD     *,15            ; half of the output of DELAY samples ago
        AND     #0FFFCh,16      ; the codec takes the two low bits as a command
        SACH    *+
        SACH    DXR
        RETE
