; parser: a table-driven scanner for a small calculator language, over 200 random characters.
; Each character's class and the state select a rule, whose action is reached by a jump table.

        .mmregs
        .global done

        .copy   "common.inc"
char    .set    63h
rule    .set    64h             ; the next state in the high byte, the action in the low
state   .set    65h
scratch .set    66h
number  .set    70h             ; the results
name    .set    71h
total   .set    72h
tokens  .set    73h
depth   .set    74h
faults  .set    75h
text    .set    300h

LENGTH  .set    200

SPACE   .set    0               ; states, each the offset of its row of rules
NUMBER  .set    800h
NAME    .set    1000h
REMARK  .set    1800h

        .text
start:  LDP     #0
        SPLK    #0,PDWSR
        OPL     #26h,PMST       ; OVLY, NDX, TRM
        SPLK    #31821,factor

pass:   LAR     AR1,#text
        MAR     *,AR1
        SPLK    #LENGTH-1,BRCR
        RPTB    written-1
        Draw
        BSAR    11
        AND     #31
        SACL    *+
written:
        LAR     AR1,#text
        LAR     AR2,#LENGTH-1

scan:   LACL    *+,AR2
        SACL    char
        ADD     #classes
        TBLR    scratch
        LACL    scratch
        ADD     state
        ADD     #rules
        TBLR    rule
        LACC    rule,8
        SACH    state
        LACL    rule
        AND     #0FFh
        ADD     #actions
        TBLR    scratch
        LACL    scratch
        BACC

digit:  LACC    number,3        ; ten times the number so far
        ADD     number,1
        ADD     char
        SACL    number
        B       skip

letter: LACC    name,5
        SUB     name
        BD      skip
        XOR     char
        SACL    name

plus:   CALL    token
        ADD     total
        SACL    total
        B       skip

minus:  CALL    token
        NEG
        BD      skip
        ADD     total
        SACL    total

open:   LACL    depth
        ADD     #1
        SACL    depth
        B       skip

close:  LACL    depth
        BCND    wrong,EQ
        SUB     #1
        SACL    depth
        B       plus

wrong:  LACL    faults
        ADD     #1
        SACL    faults
        SPLK    #0,number
skip:   BANZ    scan,*-,AR1

        LAR     AR2,#number
        MAR     *,AR2
        SPLK    #6-1,BRCR
        Mix
        Again
done:   B       done

; token ends a number or a name, and returns its value.
token:  LACL    tokens
        ADD     #1
        SACL    tokens
        LACL    number
        ADD     name
        SPLK    #0,number
        RETD
        SPLK    #0,name

; 0 digit, 1 letter, 2 blank, 3 plus, 4 minus, 5 and 6 brackets, 7 the mark around a remark
classes:
        .word   0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1
        .word   1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7
rules:  .word   NUMBER+1, NAME+2, SPACE, SPACE+3, SPACE+4, SPACE+5, SPACE+6, REMARK
        .word   NUMBER+1, SPACE+7, SPACE+3, SPACE+3, SPACE+4, SPACE+7, SPACE+6, REMARK+3
        .word   NAME+2, NAME+2, SPACE+3, SPACE+3, SPACE+4, SPACE+5, SPACE+6, REMARK+3
        .word   REMARK, REMARK, SPACE, REMARK, REMARK, REMARK, REMARK, SPACE
actions:
        .word   skip, digit, letter, plus, minus, open, close, wrong
        .end
