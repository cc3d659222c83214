/* The ATmega328P of an Arduino Uno. */
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/wdt.h>

#include "../core/ballonet.h"
#include "../core/pulses.h"
#include "pins.h"

/* Each port's PIN, DDR and PORT registers are in a row, and the ports B, C and D follow on. With
 * a constant pin these are single instructions, which the step interrupt cannot come between. */
#define INPUTS(pin) ((&PINB)[(pin) / 8 * 3])
#define DIRECTIONS(pin) ((&DDRB)[(pin) / 8 * 3])
#define OUTPUTS(pin) ((&PORTB)[(pin) / 8 * 3])
#define BIT(pin) (1 << (pin) % 8)
#define READ(pin) (INPUTS(pin) & BIT(pin))
#define WRITE(pin, high) ((high) ? (OUTPUTS(pin) |= BIT(pin)) : (OUTPUTS(pin) &= ~BIT(pin)))
#define DRIVE(pin) (DIRECTIONS(pin) |= BIT(pin))

_Static_assert(PIN_STEP_X == D2 && PIN_STEP_Y == D3 && PIN_STEP_Z == D4 && PIN_STEP_A == D12 &&
                   PIN_SERVO_0 == A1 && PIN_SERVO_1 == A2,
               "interrupts.S has these pins written in");

/* 117,647 baud, the nearest to 115,200, and just what the Uno's own USB chip makes of it. */
#define BAUD_DIVISOR 16
/* A compare set any nearer than this might be passed before it is armed. */
#define ARMING_TICKS 6

/* Filled by interrupts.S. */
volatile uint8_t received[64], received_head;
static uint8_t received_tail;

uint16_t board_ticks(void)
{
    /* All 16-bit timer registers share one latch, which the step interrupt also uses. */
    cli();
    uint16_t ticks = TCNT1;
    sei();
    return ticks;
}

void board_play_pulses(void)
{
    if (TIMSK1 || pulses_head == pulses_tail)
        return;
    uint16_t at = pulses_queue[pulses_tail / sizeof(struct pulse_event)].at;
    cli();
    uint16_t soonest = TCNT1 + ARMING_TICKS;
    OCR1A = (int16_t)(at - soonest) < 0 ? soonest : at;
    TIFR1 = _BV(OCF1A);
    TIMSK1 = _BV(OCIE1A);
    sei();
}

void board_set_direction(uint8_t axis, bool high)
{
    switch (axis) {
    case 0: WRITE(PIN_DIRECTION_X, high); break;
    case 1: WRITE(PIN_DIRECTION_Y, high); break;
    case 2: WRITE(PIN_DIRECTION_Z, high); break;
    default: WRITE(PIN_DIRECTION_A, high);
    }
}

void board_enable_drivers(bool on)
{
    WRITE(PIN_ENABLE, !on);
}

bool board_switch_open(uint8_t axis)
{
    switch (axis) {
    case 0: return READ(PIN_SWITCH_X);
    case 1: return READ(PIN_SWITCH_Y);
    case 2: return READ(PIN_SWITCH_Z);
    default: return READ(PIN_SWITCH_A);
    }
}

bool board_motor_power(void)
{
    return READ(PIN_MOTOR_POWER);
}

bool board_receive(uint8_t *byte)
{
    if (received_tail == received_head)
        return false;
    *byte = received[received_tail];
    received_tail = (received_tail + 1) % sizeof received;
    return true;
}

bool board_send(uint8_t byte)
{
    if (!(UCSR0A & _BV(UDRE0)))
        return false;
    UDR0 = byte;
    return true;
}

uint8_t board_recall(uint8_t address)
{
    return eeprom_read_byte((uint8_t *)(uintptr_t)address);
}

void board_remember(uint8_t address, uint8_t byte)
{
    eeprom_update_byte((uint8_t *)(uintptr_t)address, byte);
}

int main(void)
{
    /* After a watchdog reset the dog is still running, at its shortest time. */
    MCUSR = 0;
    wdt_enable(WDTO_120MS);

    /* High before it is driven, so that the drivers are never on for an instant. */
    board_enable_drivers(false);
    DRIVE(PIN_ENABLE);
    DRIVE(PIN_STEP_X), DRIVE(PIN_STEP_Y), DRIVE(PIN_STEP_Z), DRIVE(PIN_STEP_A);
    DRIVE(PIN_DIRECTION_X), DRIVE(PIN_DIRECTION_Y), DRIVE(PIN_DIRECTION_Z), DRIVE(PIN_DIRECTION_A);
    DRIVE(PIN_SERVO_0), DRIVE(PIN_SERVO_1);
    WRITE(PIN_SWITCH_X, true), WRITE(PIN_SWITCH_Y, true);
    WRITE(PIN_SWITCH_Z, true), WRITE(PIN_SWITCH_A, true);

    TCCR1A = 0;
    TCCR1B = _BV(CS11);
    UCSR0A = _BV(U2X0);
    UBRR0 = BAUD_DIVISOR;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);

    ballonet_init();
    sei();
    for (;;) {
        wdt_reset();
        ballonet_poll();
    }
}
