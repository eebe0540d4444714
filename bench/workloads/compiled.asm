; compiled: code in the style of TI's C compiler, with C25 mnemonics and NDX = TRM = 0.
; AR1 is the stack pointer, AR0 the frame pointer, and AR2 reaches locals through *0+.
; It fills an array, sorts it by insertion and adds up the common divisors of neighbours.

        .mmregs
        .global done

        .copy   "common.inc"
_array  .set    300h
stack   .set    800h

LENGTH  .set    24

        .text
start:  LDPK    0
        SPLK    #0,PDWSR
        OPL     #20h,PMST       ; OVLY
        SPLK    #31821,factor
        LRLK    AR1,stack
        LRLK    AR0,stack

pass:   LARP    AR1
        CALL    _work
        LRLK    AR3,_array+LENGTH
        LARP    AR3
        SACL    *
        LAR     AR2,#_array
        MAR     *,AR2
        SPLK    #LENGTH+1-1,BRCR
        Mix
        Again
done:   B       done

; unsigned draw(void)
_draw:
        POPD    *+
        SAR     AR0,*+
        SAR     AR1,*
        LARK    AR0,1
        LAR     AR0,*0+,AR2
        LDPK    0
        LT      random
        MPY     factor
        PAC
        ADLK    6927
        SACL    random
        ZALS    random
        RPTK    5
        SFR
        LARP    AR1
        SBRK    2
        LAR     AR0,*-
        PSHD    *
        RET

; int work(void) { int i, total; ... }
_work:
        POPD    *+
        SAR     AR0,*+
        SAR     AR1,*
        LARK    AR0,3
        LAR     AR0,*0+,AR2
        ZAC                     ; for (i = 0; i < LENGTH; i++) array[i] = draw() + 1;
        LARK    AR2,1
        MAR     *0+
        SACL    *,AR1
L1:     CALL    _draw
        ADDK    1
        LARP    AR0
        SACL    *,AR2
        LARK    AR2,1
        MAR     *0+
        LAC     *,AR1
        ADLK    _array
        SACL    *
        LAR     AR3,*,AR0
        LAC     *,AR3
        SACL    *,AR2
        LAC     *
        ADDK    1
        SACL    *
        LAC     *,AR1
        SUBK    LENGTH
        BLZ     L1
        LACK    LENGTH          ; sort(array, LENGTH);
        SACL    *+
        LALK    _array
        SACL    *+
        CALL    _sort
        SBRK    2
        LARP    AR2             ; for (total = 0, i = 1; i < LENGTH; i++)
        LARK    AR2,2
        MAR     *0+
        ZAC
        SACL    *-
        LACK    1
        SACL    *
L2:     LAC     *,AR0           ;     total += gcd(array[i - 1], array[i]);
        ADLK    _array
        SACL    *
        LAR     AR3,*,AR3
        LAC     *-,AR1
        SACL    *+,AR3
        LAC     *,AR1
        SACL    *+
        CALL    _gcd
        SBRK    2
        LARP    AR2
        LARK    AR2,2
        MAR     *0+
        ADD     *
        SACL    *-
        LAC     *
        ADDK    1
        SACL    *
        SUBK    LENGTH
        BLZ     L2
        MAR     *+              ; return total;
        LAC     *
        LARP    AR1
        SBRK    4
        LAR     AR0,*-
        PSHD    *
        RET

; void sort(int *a, int n) { int i, key, *p; ... }
_sort:
        POPD    *+
        SAR     AR0,*+
        SAR     AR1,*
        LARK    AR0,4
        LAR     AR0,*0+,AR2
        LACK    1               ; for (i = 1; i < n; i++) {
        LARK    AR2,1
        MAR     *0+
        SACL    *
L3:     LAC     *               ;     p = a + i; key = *p;
        SBRK    4
        ADD     *
        ADRK    6
        SACL    *
        LAR     AR3,*-,AR3
        LAC     *,AR2
        SACL    *+
L4:     ZALS    *               ;     while (p != a && p[-1] > key) {
        SBRK    6
        XOR     *
        ADRK    6
        BZ      L5
        LAR     AR3,*-,AR3
        MAR     *-
        LAC     *,AR2
        SUB     *+
        BLEZ    L5
        LARP    AR3             ;         p[0] = p[-1]; p--; }
        LAC     *+
        SACL    *-,AR2
        SAR     AR3,*
        B       L4
L5:     LAR     AR3,*-          ;     *p = key; }
        LAC     *-,AR3
        SACL    *,AR2
        LAC     *
        ADDK    1
        SACL    *
        SBRK    5
        SUB     *
        ADRK    5
        BLZ     L3
        LARP    AR1
        SBRK    5
        LAR     AR0,*-
        PSHD    *
        RET

; int gcd(int a, int b)
_gcd:
        POPD    *+
        SAR     AR0,*+
        SAR     AR1,*
        LARK    AR0,1
        LAR     AR0,*0+,AR2
        LARK    AR2,-3
        MAR     *0+
L6:     LAC     *-              ; while (a != b)
        SUB     *+
        BZ      L8
        BLZ     L7
        SACL    *               ;     if (a > b) a -= b;
        B       L6
L7:     NEG                     ;     else b -= a;
        MAR     *-
        SACL    *+
        B       L6
L8:     LAC     *
        LARP    AR1
        SBRK    2
        LAR     AR0,*-
        PSHD    *
        RET
        .end
