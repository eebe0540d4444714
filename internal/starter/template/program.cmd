/* Where each section goes. This map suits a bare C50 and the starter kit (--board dsk50). */
-e start

MEMORY
{
    PAGE 0: PROGRAM: origin = 0A00h, length = 1000h
    PAGE 1: B1:      origin = 0300h, length = 0200h
}

SECTIONS
{
    .text: > PROGRAM PAGE 0
    .data: > B1      PAGE 1
    .bss:  > B1      PAGE 1
}
