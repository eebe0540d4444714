; A program that boots from an EPROM. After a reset with the MP/MC pin low, the chip's boot loader
; reads a selection word at data FFFFh, copies one block from the EPROM to program memory, and
; jumps to it. This block signs on at port 0, and then shows on XF that it has finished.

        .mmregs
        .global start, done

        .sect   "select"
        .word   80h+2           ; the EPROM starts at 8000h, and is 16 bits wide

        .sect   "header"
        .word   start           ; where the block goes,
        .word   finish-start-1  ; and its length less one

        .bss    letter,1

        .sect   "code"
start:  LDP     #0
        SPLK    #0,IOWSR        ; the boot loader leaves seven wait states everywhere
        LACC    #banner
        LAR     AR1,#finish-banner-1
        MAR     *,AR1
next:   TBLR    letter          ; constants travel in the one block, so they are in program space
        OUT     letter,0
        ADD     #1
        BANZ    next,*-
        CLRC    XF
done:   B       done

banner: .byte   "C50 ready"
finish:
