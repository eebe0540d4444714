        .bss    x,1
        .text
double: LDP     #x
        LACC    x,1
        SACL    x
        RET
