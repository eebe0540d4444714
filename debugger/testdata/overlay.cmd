MEMORY
{
    PAGE 0: SLOW: origin = 1000h, length = 1000h
            FAST: origin = 4000h, length = 100h
}
SECTIONS
{
    .text: > SLOW
    UNION: run = FAST
    {
        one: load = SLOW
        two: load = SLOW
    }
}
