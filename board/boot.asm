; An imitation of the boot loader in on-chip ROM, written from SPRU056D 8-32 to 8-38 and from the
; behaviour of a mask ROM. HOSTPORT is defined by the simulator: 1 on a chip with a host port.
        .mmregs

; Like the real loader, it leaves select and entry at these addresses, and changes none above 6Ah.
select  .set    60h             ; the word at global data FFFFh
entry   .set    66h
wide    .set    62h             ; not 0 if the source gives whole words
reader  .set    63h             ; the routine that gives the next byte or word in ACC
next    .set    67h
item    .set    68h

; Jumps through count consecutive data words, from address first.
vectors .macro  first,count
        .var    address
        .asg    first,address
        .loop   count
        LAMM    address
        BACC
        .eval   address+1,address
        .endloop
        .endm

; Fills count vectors that belong to TI's emulator with a word that faults.
unused  .macro  count
        .loop   2*count
        ESTOP
        .endloop
        .endm

        .text
        B       start
        vectors 60h,3           ; INT1 to INT3
        vectors 68h,1           ; TINT
        vectors 64h,4           ; RINT, XINT, TRNT, TXNT
        vectors 63h,1           ; INT4
        unused  2
        vectors 6Bh,5           ; HINT, INTR 13 to 16
        vectors 69h,2           ; TRAP, NMI
        unused  1
        vectors 70h,12          ; INTR 20 to 31

start   SETC    INTM
        SETC    OVM
        SETC    CNF
        SETC    SXM
        SPM     0
        LDP     #0
        SPLK    #0Fh,CWSR
        SPLK    #0FFFFh,PDWSR
        APL     #0FFD8h,PMST    ; OVLY, NDX, TRM and BRAF = 0
        OPL     #0010h,PMST     ; RAM = 1
        .if     HOSTPORT
        LDP     #10
        OPL     #8,0            ; HINT, in HPIC at 500h
        LDP     #0
        RPT     #7
        NOP
        BIT     IFR,13          ; did it arrive as INT3?
        BCND    bus,NTC
        SPLK    #4,IFR
        B       8800h
        .endif
bus     SPLK    #80h,GREG
        LAR     AR1,#0FFFFh
        MAR     *,AR1
        LACL    *
        SACL    select
        AND     #0FCh
        SFL
        SACL    entry,7         ; the top six bits, as an address
        LACL    select
        AND     #3
        BCND    port,EQ
        SUB     #3
        BCND    leave,EQ        ; a warm boot
        ADD     #2
        SACL    wide
        LAR     AR1,entry
        SPLK    #eprom,reader
        B       copy

port    SPLK    #0,GREG
        LACL    select
        AND     #4
        SACL    wide
        SPLK    #parallel,reader
        BIT     select,12
        BCND    copy,TC
        SPLK    #serial,reader
        XOR     #3Ch            ; FO is the opposite of the selection's bit 2
        SAMM    SPC
        OR      #0C0h
        SAMM    SPC
        CLRC    XF

copy    CALL    word
        SACL    entry
        SACL    next
        CALL    word
        SACL    item
        LAR     AR2,item        ; the number of words, less one
more    CALL    word
        SACL    item
        LACL    next
        TBLW    item
        ADD     #1
        SACL    next
        MAR     *,AR2
        BANZ    more,*-,AR1
leave   SPLK    #0,GREG
        MAR     *,AR1           ; ARB = 1
        LACL    entry
        BACC

word    LACL    wide
        BCND    fetch,NEQ
        CALL    fetch
        SFL
        SACL    item,7
        CALL    fetch
        AND     #0FFh
        OR      item
        RET
fetch   LACL    reader
        BACC

eprom   LACL    *+
        RET

serial  BIT     SPC,5           ; RRDY
        BCND    serial,NTC
        LAMM    DRR
        RET

; The host requests with BIO high, and then signals valid data with BIO low (figure 8-12).
parallel
        BCND    parallel,BIO
        CLRC    XF
poll    BCND    valid,BIO
        B       poll
valid   LAMM    PA0
        SETC    XF
        RET
