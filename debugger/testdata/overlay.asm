; Two routines share a run address, and each is copied there before it is called.
        .mmregs
        .text
start:  lacc    #first
        samm    BMAR
        lacc    #first_load
        call    fetch
        call    first
        lacc    #second_load
        call    fetch
        call    second
done:   b       done

fetch:  lar     AR1,#300h
        mar     *,AR1
        rpt     #2
        tblr    *+
        lar     AR1,#300h
        rpt     #2
        bldp    *+
        ret

        .sect   "one"
        .label  first_load
first:  lar     AR4,#1
        nop
        ret

        .sect   "two"
        .label  second_load
second: lar     AR5,#2
        nop
        ret
