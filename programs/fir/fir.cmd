/* A map that suits both a bare C50 and the starter kit. */
-e start

MEMORY
{
    PAGE 0: PROGRAM: origin = 0A00h, length = 1000h
    PAGE 1: B1:      origin = 0300h, length = 0200h   /* MACD moves data only on the chip */
}

SECTIONS
{
    .text:  > PROGRAM PAGE 0
    .bss:   > B1      PAGE 1
}
