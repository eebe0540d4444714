; gain.c in the form that TI's C compiler gives it with -g, written for these tests.
        .file   "gain.c"
        .text
start:  lark    AR0,0
        lrlk    AR1,400h
        mar     *,AR1
        call    _main

        .stag   _stage,64
        .member _gain,0,4,8,16
        .member _on,16,14,18,1
        .member _sum,32,5,8,32
        .eos
        .global start,_stage,_taps,_scale,_main
        .bss    _stage,4
        .sym    _stage,_stage,8,2,64,_stage
        .data
_taps:  .word   1,-2,3
        .sym    _taps,_taps,52,2,48,,3

        .text
        .sym    _scale,_scale,36,2,0
        .func   4
_scale: popd    *+
        sar     AR0,*+
        sar     AR1,*
        lark    AR0,2
        lar     AR0,*0+,AR2
        .sym    _x,-3,4,9,16
        .sym    _y,1,4,1,16
        .line   4
        lark    AR2,-3
        mar     *0+
        lac     *
        ldpk    _stage
        add     _stage
        adrk    4
        sacl    *
        .line   5
        lac     *,AR1
        .line   6
        sbrk    3
        lar     AR0,*-
        pshd    *
        ret
        .endfunc 9,0,2

        .sym    _main,_main,32,2,0
        .func   11
_main:  popd    *+
        sar     AR0,*+
        sar     AR1,*
        lark    AR0,2
        lar     AR0,*0+,AR1
        .sym    _result,1,4,1,16
        .line   4
        lack    4
        ldpk    _stage
        sacl    _stage
        .line   5
        ldpk    _taps
        lac     _taps+1
        sacl    *+
        call    _scale
        mar     *-,AR2
        lark    AR2,1
        mar     *0+
        sacl    *
        .line   6
forever: b      forever
        .endfunc 17,0,2
