/* The starter kit. Its one SARAM is both program and data memory, so the two must not overlap. */
-e start

MEMORY
{
    PAGE 0: VECTORS: origin = 080Ah, length = 0004h   /* RINT and XINT */
            PROGRAM: origin = 0A00h, length = 0600h
    PAGE 1: SARAM:   origin = 1000h, length = 1C00h
}

SECTIONS
{
    vectors: > VECTORS PAGE 0
    .text:   > PROGRAM PAGE 0
    line:    > SARAM   PAGE 1
}
