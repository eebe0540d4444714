-e start
MEMORY
{
    PAGE 0: CODE: origin = 0, length = 800h
    PAGE 1: B1: origin = 300h, length = 100h
}
SECTIONS
{
    .text: > CODE PAGE 0
    .bss: > B1 PAGE 1
    .data: > B1 PAGE 1
}
