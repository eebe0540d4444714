/* Every workload runs from external memory at 6000h, and keeps its data at fixed addresses. */
MEMORY
{
    PAGE 0: PROGRAM: origin = 6000h, length = 2000h
    PAGE 1: DATA:    origin = 0800h, length = 0400h
}

SECTIONS
{
    .text: > PROGRAM PAGE 0
}
