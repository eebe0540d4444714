/* A C50 with its code off the chip. */
-e start

MEMORY
{
    PAGE 0: PROGRAM: origin = 4000h, length = 1000h   /* off the chip */
    PAGE 1: B2:      origin = 0060h, length = 0020h   /* data page 0, with the registers */
            B1:      origin = 0300h, length = 0200h
}

SECTIONS
{
    .text:  > PROGRAM PAGE 0
    .bss:   > B2      PAGE 1
    result: > B1      PAGE 1, align = 128   /* as bit-reversed addressing needs */
    .data:  > B1      PAGE 1
}
