; Calls bump three times and halts. fixture_test.go has the line numbers.
        .def    start
        .bss    total,1
        .bss    buffer,3
start   LDP     #total
        SPLK    #0,total
        LAR     AR2,#2
again   CALL    bump
        MAR     *,AR2
        BANZ    again,*-
        NOP
done    B       done
bump    LACC    total
        ADD     #1
        SACL    total
        RET
spin    ADD     #1
        B       spin
invalid .word   0BFFFh, 0
sleep   CLRC    INTM
        IDLE
        .sect   "vectors"
        B       start
handler B       handler
