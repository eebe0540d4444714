; Calls of every kind, a macro, and a routine that keeps its return address in memory.
        .mmregs
        .bss    total,1
        .bss    saved,1

bump    .macro  amount
        lacc    total
        add     #amount
        sacl    total
        .endm

        .text
        b       start
        b       handler
start:  ldp     #total
        splk    #0,total
        lar     AR2,#2
again:  call    outer
        bump    10
        mar     *,AR2
        banz    again,*-
done:   b       done

outer:  popd    saved
        calld   inner
        lar     AR3,#1000
        pshd    saved
        ret

inner:  bump    1
leave:  retd
        nop
        nop

handler: nop
        rete
