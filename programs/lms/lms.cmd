/* A C50 with its code off the chip. */
-e start

MEMORY
{
    PAGE 0: PROGRAM: origin = 4000h, length = 1000h   /* off the chip */
    PAGE 1: B2:      origin = 0060h, length = 0020h   /* data page 0, with the registers */
            SARAM:   origin = 0800h, length = 2400h   /* program 0800h too, once RAM is set */
}

SECTIONS
{
    .text:  > PROGRAM PAGE 0
    .bss:   > B2      PAGE 1
    shared: > SARAM   PAGE 1
}
