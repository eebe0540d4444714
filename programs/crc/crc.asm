; The CRC-32 of Ethernet, zip and PNG, a bit at a time and with no table.
; The 32-bit accumulator holds the remainder, and its buffer the polynomial.

        .mmregs
        .global start, done, crc32, message, crc

        .data
message: .byte  "123456789"     ; one byte a word; its CRC is CBF43926h
LENGTH  .set    $-message

        .bss    crc,2           ; the high word first

        .text
start:  LDP     #0
        LAR     AR1,#message
        LAR     AR2,#LENGTH
        CALL    crc32
        SACH    crc
        SACL    crc+1
done:   B       done

; crc32 returns in ACC the CRC of the AR2 bytes at AR1. It wants DP = 0, and changes ACCB, AR1,
; AR2, ARP, BRCR and SXM.
crc32:  CLRC    SXM             ; SFR must shift zeros in
        LACC    #8320h
        OR      #0EDB8h,16      ; the polynomial, bit-reversed
        SACB
        LACL    #0
        CMPL
        B       test,*,AR2      ; a message can be empty

byte:   XOR     *+,AR2
        SPLK    #7,BRCR
        RPTB    test-1
        SFR
        NOP                     ; XC tests what stood one instruction earlier
        XC      1,C
        XORB
test:   BANZ    byte,*-,AR1
        CMPL
        RET
