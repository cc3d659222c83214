; Small experiments whose results the datasheet gives, to check the simulated chip itself.
; Each marks a moment with a pulse on a step pin. tests/firmware/test_bench.py reads them.
#include <avr/io.h>

#define IO(register) _SFR_IO_ADDR(register)

.macro store register, value
    ldi r16, \value
    sts \register, r16
.endm

.macro mark bit
    sbi IO(PORTD), \bit
    cbi IO(PORTD), \bit
.endm

.global main
main:
    ldi r16, 0x1C
    out IO(DDRD), r16

    ; X: a compare at 0 sets its flag while the interrupt is off. Enabling it then fires it, after
    ; the one instruction that follows sei.
    store TCCR1B, _BV(CS10)
1:  sbis IO(TIFR1), OCF1A
    rjmp 1b
    store TIMSK1, _BV(OCIE1A)
    mark 2
    sei
    nop
    nop
    cli

    ; Y: the transmitter takes two bytes at once, and then one every ten bits.
    store UCSR0A, _BV(U2X0)
    store UBRR0L, 16
    store UCSR0B, _BV(TXEN0) | _BV(RXEN0)
    ldi r17, 12
2:  lds r16, UCSR0A
    sbrs r16, UDRE0
    rjmp 2b
    store UDR0, 'U'
    mark 3
    dec r17
    brne 2b

    ; Z: an EEPROM write.
    mark 4
    sbi IO(EECR), EEMPE
    sbi IO(EECR), EEPE
3:  sbic IO(EECR), EEPE
    rjmp 3b
    mark 4

    ; At the wrong rate, a byte is noise. Nothing ever reads the receiver.
    store UBRR0L, 8
    store UDR0, 'U'
4:  rjmp 4b

.global TIMER1_COMPA_vect
TIMER1_COMPA_vect:
    mark 2
    reti
