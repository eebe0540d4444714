; A first C5x program: it weights four samples and adds them up, in Q15 arithmetic.

        .global start, done, mix, samples, result

COUNT   .set    4

        .data
samples .word   1000, 2000, 3000, 4000

        .bss    result,1

        .text
start:  CALL    mix
done:   B       done            ; a branch to itself ends the run

; mix stores the weighted sum of samples in result.
mix:    LDP     #result
        SPM     1               ; Q15 times Q15 gives Q31
        SETC    OVM             ; clip, rather than wrap round
        LAR     AR1,#samples
        MAR     *,AR1
        RPTZ    #COUNT-1        ; clear ACC and PREG, and repeat the next instruction
        MAC     weights,*+
        APAC                    ; the last product is still in PREG
        SACH    result
        RET

weights .word   4000h, 4000h, 2000h, 2000h      ; 1/2, 1/2, 1/4, 1/4
