/* The linker lays out the whole EPROM: the header, then the code, and the selection word at the top. */
MEMORY
{
    PAGE 0: SARAM:  origin = 0800h,  length = 2400h   /* where the boot loader puts the code */
    PAGE 1: B2:     origin = 0060h,  length = 0020h
            HEADER: origin = 8000h,  length = 0002h
            EPROM:  origin = 8002h,  length = 7FFDh
            TOP:    origin = 0FFFFh, length = 0001h
}

SECTIONS
{
    header: > HEADER PAGE 1
    code:   load = EPROM PAGE 1, run = SARAM PAGE 0
    select: > TOP    PAGE 1
    .bss:   > B2     PAGE 1
}
