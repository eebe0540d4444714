; A clock driven by the timer's interrupt. The handler counts milliseconds, and the main program
; sleeps between them, writes each whole second to port 0 and blinks a lamp on the XF pin.

        .mmregs
        .global start, millis, seconds

TINT    .set    08h             ; the timer's bit in IMR and IFR
DIVIDER .set    4
PERIOD  .set    5000            ; 4 * 5,000 cycles are a millisecond at 20 million a second

        .bss    millis,1
        .bss    seconds,1

        .sect   "vectors"
start:  B       main            ; reset
        .space  6*16            ; INT1 to INT3, two words each
        B       tick

        .text
main:   LDP     #0
        SPLK    #0,PDWSR        ; no wait states
        SPLK    #0,millis
        SPLK    #0,seconds
        SPLK    #PERIOD-1,PRD
        SPLK    #20h+DIVIDER-1,TCR ; 20h reloads the counter now
        SPLK    #TINT,IFR       ; forget any request from before
        SPLK    #TINT,IMR
        CLRC    INTM

second: SETC    XF
        LACC    #500
        CALL    sleep
        CLRC    XF
        LACC    #1000
        CALL    sleep
        SPLK    #0,millis       ; safe: the next tick is a millisecond away
        LACL    seconds
        ADD     #1
        SACL    seconds
        OUT     seconds,0
        B       second

; sleep returns when millis reaches ACC. It changes ACCB.
sleep:  SACB
doze:   IDLE
        LACL    millis
        SBB
        BCND    doze,LT
        RET

; The chip saves ACC, ACCB and the status registers on entry, and RETE brings them back.
tick:   LACL    millis
        ADD     #1
        SACL    millis
        RETE
