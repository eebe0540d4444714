; matrix: the product of two random 12 by 12 matrices in Q15, rounded, and then its transpose.

        .mmregs
        .global done

        .copy   "common.inc"
row     .set    63h             ; addresses
column  .set    64h
left    .set    100h
right   .set    left+144
product .set    300h
turned  .set    800h

N       .set    12

        .text
start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #26h,PMST       ; OVLY, NDX, TRM
        SPLK    #31821,factor
        SPLK    #N,INDX

pass:   SPM     0
        LAR     AR1,#left
        MAR     *,AR1
        SPLK    #2*N*N-1,BRCR
        RPTB    drawn-1
        Draw
        LACC    random,14
        SACH    *+
drawn:  SPM     1
        SPLK    #left,row
        LAR     AR3,#product
        LAR     AR4,#N-1

rows:   SPLK    #right,column
        LAR     AR5,#N-1
cell:   LAR     AR1,row
        LAR     AR2,column
        SPLK    #N/3-1,BRCR
        ZAP
        RPTB    summed-1
        LTA     *+,AR2
        MPY     *0+,AR1
        LTA     *+,AR2
        MPY     *0+,AR1
        LTA     *+,AR2
        MPY     *0+,AR1
summed: APAC
        ADD     #1,15
        MAR     *,AR3
        SACH    *+,0,AR5
        LACL    column
        ADD     #1
        SACL    column
        BANZ    cell,*-,AR1
        SAR     AR1,row
        MAR     *,AR4
        BANZ    rows,*-,AR1

        LAR     AR1,#product
        LAR     AR2,#turned
        LAR     AR4,#N-1
turn:   LAR     AR5,#N-1
move:   LACL    *+,AR2
        SACL    *0+,0,AR5
        BANZ    move,*-,AR1
        MAR     *,AR2
        SBRK    N*N-1
        MAR     *,AR4
        BANZ    turn,*-,AR1

        LAR     AR2,#turned
        MAR     *,AR2
        SPLK    #N*N-1,BRCR
        Mix
        Again
done:   B       done
        .end
