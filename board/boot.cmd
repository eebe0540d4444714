MEMORY   { PAGE 0: ROM: origin = 0, length = 800h }
SECTIONS { .text: > ROM PAGE 0 }
