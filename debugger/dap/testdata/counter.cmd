-e start
MEMORY
{
    PAGE 0: VECTORS: origin = 0, length = 40h
            CODE: origin = 100h, length = 100h
    PAGE 1: B1: origin = 300h, length = 100h
}
SECTIONS
{
    vectors: > VECTORS PAGE 0
    .text: > CODE PAGE 0
    .bss: > B1 PAGE 1
}
