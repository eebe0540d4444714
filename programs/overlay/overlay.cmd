/* Two routines are stored in slow memory and take turns in the fast block B0. */
-e start

MEMORY
{
    PAGE 0: SLOW:    origin = 4000h, length = 1000h
            B0:      origin = 0FE00h, length = 0200h  /* while CNF is set */
    PAGE 1: B2:      origin = 0060h, length = 0020h   /* data page 0, with the registers */
            B1:      origin = 0300h, length = 0200h
}

SECTIONS
{
    .text:  > SLOW PAGE 0
    UNION:  run = B0 PAGE 0
    {
        first:  load = SLOW PAGE 0
        second: load = SLOW PAGE 0
    }
    .bss:   > B2 PAGE 1
    .data:  > B1 PAGE 1
}
