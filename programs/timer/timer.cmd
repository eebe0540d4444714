/* A C50 in microprocessor mode: its vectors lie off the chip, at 0. */
-e start

MEMORY
{
    PAGE 0: VECTORS: origin = 0000h, length = 0040h
            PROGRAM: origin = 0040h, length = 1000h
    PAGE 1: B2:      origin = 0060h, length = 0020h   /* data page 0, with the registers */
}

SECTIONS
{
    vectors: > VECTORS PAGE 0
    .text:   > PROGRAM PAGE 0
    .bss:    > B2      PAGE 1
}
