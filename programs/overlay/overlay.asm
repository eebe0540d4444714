; Overlays: two routines are stored in slow memory off the chip, and each is copied into the same
; fast block, B0, when its turn comes. The linker gives each a load address and a run address.
; An ordinary label has the run address, and one made by .label has the load address.

        .mmregs
        .global start, done, samples, energy, peak

COUNT   .set    64
B0      .set    100h            ; B0 in data space, while CNF is clear

        .bss    energy,2        ; the sum of the squares over 64, the high word first
        .bss    peak,1          ; the greatest magnitude

        .data
samples:                        ; something to measure: a ramp
        .asg    -20000,level
        .loop   COUNT
        .word   level
        .eval   level+500,level
        .endloop

        .sect   "first"
        .label  first_load
find_energy:
        SPM     3               ; each product is shifted right by 6, so the sum cannot overflow
        LAR     AR1,#samples
        RPTZ    #COUNT-1
        SQRA    *+
        APAC
        SACH    energy
        SACL    energy+1
        RET
FIRST_WORDS .set $-find_energy

        .sect   "second"
        .label  second_load
find_peak:
        SETC    SXM
        LAR     AR1,#samples
        LACL    #0
        SACB
        SPLK    #COUNT-1,BRCR
        RPTB    compared-1
        LACC    *+
        ABS
        CRGT
compared:
        SACL    peak
        RET
SECOND_WORDS .set $-find_peak

        .text
start:  LDP     #0
        MAR     *,AR1
        LACC    #first_load
        LAR     AR2,#FIRST_WORDS-1
        CALL    fetch
        CALL    find_energy
        LACC    #second_load
        LAR     AR2,#SECOND_WORDS-1
        CALL    fetch
        CALL    find_peak
done:   B       done

; fetch copies AR2 + 1 words from the program address in ACC to B0, and maps B0 as program memory.
fetch:  CLRC    CNF
        SAMM    BMAR
        LAR     AR1,#B0
        RPT     AR2
        BLPD    BMAR,*+
        SETC    CNF
        RET
