; Echoes the serial port under interrupts while the timer ticks and the main loop reads a port.
; It holds every kind of instruction that a step cannot split or that changes the next.
        .mmregs
        .bss    sample,1
        .bss    ticks,1
        .bss    word,1
        .bss    line,8

        .text
        b       start
        .space  6*16
        b       tick
        b       receive

start:  ldp     #0
        splk    #0,PDWSR
        splk    #0,IOWSR
        splk    #0,CWSR
        splk    #236,PRD
        splk    #20h,TCR
        splk    #0C8h,SPC
        splk    #18h,IMR
        ldp     #sample
        clrc    INTM
loop:   in      word,1
        lacl    #3
        samm    BRCR
        lacc    word
        rptb    mixed-1
        add     sample
        xc      1,LT
        neg
        sfr
mixed:  calld   age
        sacl    line
        mar     *,AR1
        out     word,2
        bit     word,15
        bcnd    loop,TC
        idle
        b       loop

age:    lar     AR1,#line+6
        rpt     #6
        dmov    *-
        retd
        adrk    1
        nop

tick:   lacc    ticks
        add     #1
        sacl    ticks
        rete

receive: lamm   DRR
        sacl    sample
        add     line+7
        samm    DXR
        rete
