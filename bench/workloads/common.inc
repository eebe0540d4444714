; What every workload shares.

passes  .set    60h             ; preset by the runner
random  .set    61h
factor  .set    62h
sumhi   .set    7Eh             ; the checksum
sumlo   .set    7Fh

; Draw leaves the next random number in ACC and in random.
Draw    .macro
        LT      random
        MPY     factor
        SPL     random
        LACL    random
        ADD     #6927
        SACL    random
        .endm

; Mix takes BRCR+1 results, from the current auxiliary register on, into the checksum.
Mix     .macro
        LACL    sumlo
        ADD     sumhi,16
        RPTB    mixed-1
        ADD     *+,3            ; add each result to the checksum, and rotate that
        SACB
        ROLB
mixed:  SACL    sumlo
        SACH    sumhi
        .endm

; Again ends a pass, whose checksum is in ACC.
Again   .macro
        XOR     random          ; no pass can be skipped: its results seed the next
        SACL    random
        LACL    passes
        SUB     #1
        SACL    passes
        BCND    pass,NEQ
        .endm
