/* An ATmega328P that runs the real firmware image.
 *
 * simavr executes the instructions. Its timers, UART, ports, EEPROM and interrupt entry differ
 * from the datasheet in ways that matter to step timing, so they are modelled here instead, as far
 * as the firmware uses them. tests/firmware/test_bench.py holds this model to the datasheet.
 */
#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../avr/pins.h"
#include "world.h"

enum address {
    PINB = 0x23, DDRB, PORTB, PORTD = 0x2B, TIFR1 = 0x36, EECR = 0x3F, EEDR, EEARL, EEARH,
    SPL = 0x5D, SPH, WDTCSR = 0x60, TIMSK1 = 0x6F, TCCR1B = 0x81, TCNT1L = 0x84, TCNT1H,
    OCR1AL = 0x88, OCR1AH, UCSR0A = 0xC0, UCSR0B, UBRR0L = 0xC4, UBRR0H, UDR0,
};
enum bit {
    OCF1A = 2, OCIE1A = 2, EERE = 1, EEPE = 2, WDE = 8, U2X0 = 2, UDRE0 = 0x20, RXC0 = 0x80,
    RXEN0 = 0x10, RXCIE0 = 0x80,
};
enum opcode { SEI = 0x9478, RETI = 0x9518, WDR = 0x95A8 };
enum vector { TIMER1_COMPA = 11, USART_RX = 18 };

#define NEVER UINT64_MAX
#define EEPROM_WRITE_CYCLES (3400 * CYCLES_PER_US)
/* 2,048 cycles of the watchdog's 128 kHz. */
#define SHORTEST_WATCHDOG (16000 * CYCLES_PER_US)

static const int step_pins[] = {PIN_STEP_X, PIN_STEP_Y, PIN_STEP_Z, PIN_STEP_A};
static const int direction_pins[] = {PIN_DIRECTION_X, PIN_DIRECTION_Y, PIN_DIRECTION_Z, PIN_DIRECTION_A};
static const int switch_pins[] = {PIN_SWITCH_X, PIN_SWITCH_Y, PIN_SWITCH_Z, PIN_SWITCH_A};
static const int servo_pins[] = {PIN_SERVO_0, PIN_SERVO_1};

static avr_t *avr;
static struct {
    uint64_t timer_began, match_at, line_free_at, eeprom_free_at, dog_fed_at, changed_at[24];
    uint32_t levels;
    uint16_t compare;
    uint8_t latch, matched, waiting[2], waiting_count;
} chip;

static uint8_t *reg(int address) { return &avr->data[address]; }
static bool bit_of(int base, int pin) { return *reg(base + pin / 8 * 3) >> pin % 8 & 1; }

static uint64_t prescale(void)
{
    static const uint64_t divisors[8] = {0, 1, 8, 64, 256, 1024};
    return divisors[*reg(TCCR1B) & 7];
}

static uint64_t timer_count(void)
{
    return prescale() ? (avr->cycle - chip.timer_began) / prescale() : 0;
}

/* The flag is set on the timer clock after the one on which the count equals the compare. */
static void schedule_match(void)
{
    uint64_t count = timer_count(), ahead = (uint16_t)(chip.compare - count);
    chip.match_at = prescale() ? chip.timer_began + (count + ahead + 1) * prescale() : NEVER;
}

static void outputs_changed(void)
{
    uint32_t levels = 0;
    for (int port = 0; port < 3; port++)
        levels |= (uint32_t)(*reg(PORTB + 3 * port) & *reg(DDRB + 3 * port)) << 8 * port;
    uint32_t changed = levels ^ chip.levels;
    chip.levels = levels;
    /* The shield pulls the enable line up, so the drivers are off until it is driven low. */
    world.enabled = bit_of(DDRB, PIN_ENABLE) && !bit_of(PORTB, PIN_ENABLE);
    for (int axis = 0; axis < 4; axis++) {
        int step = step_pins[axis], direction = direction_pins[axis];
        if (changed >> direction & 1)
            chip.changed_at[direction] = avr->cycle;
        if (!(changed >> step & 1))
            continue;
        /* High for 1 us, low for 1 us, and the direction steady for 200 ns before. */
        world.violations += avr->cycle - chip.changed_at[step] < CYCLES_PER_US;
        chip.changed_at[step] = avr->cycle;
        if (levels >> step & 1) {
            world.violations += avr->cycle - chip.changed_at[direction] < 4;
            world_step(axis, levels >> direction & 1, avr->cycle);
        }
    }
    for (int servo = 0; servo < 2; servo++)
        if (changed >> servo_pins[servo] & 1)
            world_servo(servo, levels >> servo_pins[servo] & 1, avr->cycle);
}

static uint8_t read_pins(int port)
{
    uint32_t levels = chip.levels | (uint32_t)(world.powered != 0) << PIN_MOTOR_POWER;
    /* An open switch reads high only if its pull-up is on. */
    for (int axis = 0; axis < 4; axis++)
        levels |= (uint32_t)(world_switch_open(axis) && bit_of(PORTB, switch_pins[axis])) << switch_pins[axis];
    return levels >> 8 * port;
}

/* At any other rate the two ends would hear only noise. */
static bool baud_is_right(void)
{
    unsigned cycles_a_bit = ((*reg(UBRR0H) << 8 | *reg(UBRR0L)) + 1) * (*reg(UCSR0A) & U2X0 ? 8 : 16);
    return cycles_a_bit * 10 == CYCLES_PER_BYTE;
}

static uint8_t read_register(avr_t *unused, avr_io_addr_t address, void *nothing)
{
    (void)unused, (void)nothing;
    switch (address) {
    case PINB: case PINB + 3: case PINB + 6: return read_pins((address - PINB) / 3);
    case TIFR1: return chip.matched;
    case TCNT1L: chip.latch = timer_count() >> 8; return timer_count();
    case TCNT1H: return chip.latch;
    case EECR: return avr->cycle < chip.eeprom_free_at ? EEPE : 0;
    case UCSR0A:
        return (*reg(UCSR0A) & U2X0) | (chip.waiting_count ? RXC0 : 0) |
               (avr->cycle + CYCLES_PER_BYTE >= chip.line_free_at ? UDRE0 : 0);
    case UDR0: {
        uint8_t byte = chip.waiting[0];
        chip.waiting[0] = chip.waiting[1];
        chip.waiting_count -= chip.waiting_count > 0;
        return byte;
    }
    default: return *reg(address);
    }
}

static void write_register(avr_t *unused, avr_io_addr_t address, uint8_t value, void *nothing)
{
    (void)unused, (void)nothing;
    uint8_t *eeprom = &world.eeprom[(*reg(EEARH) << 8 | *reg(EEARL)) % sizeof world.eeprom];
    if (address <= PORTD) {
        if ((address - PINB) % 3 == 0) {
            /* sbi on a PIN register flips one bit, though simavr hands over the whole byte. */
            uint16_t opcode = avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8;
            *reg(address + 2) ^= (opcode & 0xFF00) == 0x9A00 ? 1 << (opcode & 7) : value;
        } else {
            *reg(address) = value;
        }
        outputs_changed();
        return;
    }
    *reg(address) = value;
    switch (address) {
    case TIFR1: chip.matched &= ~value; break;
    case TCCR1B: chip.timer_began = avr->cycle; schedule_match(); break;
    case OCR1AH: chip.latch = value; break;
    case OCR1AL: chip.compare = chip.latch << 8 | value; schedule_match(); break;
    case WDTCSR: chip.dog_fed_at = avr->cycle; break;
    case EECR:
        if (value & EERE)
            *reg(EEDR) = *eeprom;
        if (value & EEPE)
            *eeprom = *reg(EEDR), chip.eeprom_free_at = avr->cycle + EEPROM_WRITE_CYCLES;
        break;
    case UDR0:
        chip.line_free_at = (chip.line_free_at > avr->cycle ? chip.line_free_at : avr->cycle) + CYCLES_PER_BYTE;
        world_to_host(baud_is_right() ? value : 0xFF);
    }
}

void sim_reset(void)
{
    memset(&chip, 0, sizeof chip);
    memset(avr->data, 0, 0x100);
    memset(avr->sreg, 0, sizeof avr->sreg);
    *reg(SPL) = avr->ramend & 0xFF, *reg(SPH) = avr->ramend >> 8;
    avr->pc = 0;
    chip.match_at = NEVER;
    world.resets++;
    outputs_changed();
}

void sim_power_on(const char *image)
{
    if (!avr) {
        avr_init(avr = avr_make_mcu_by_name("atmega328p"));
        avr->io_port = NULL;
        for (int address = PINB; address <= UDR0; address++) {
            bool cores_own = address >= SPL && address < WDTCSR;
            avr->io[AVR_DATA_TO_IO(address)].r.c = cores_own ? NULL : read_register;
            avr->io[AVR_DATA_TO_IO(address)].w.c = cores_own ? NULL : write_register;
        }
    }
    FILE *file = fopen(image, "rb");
    if (!file || !fread(avr->flash, 1, avr->flashend + 1, file))
        abort();
    fclose(file);
    avr->cycle = 0;
    world_init();
    sim_reset();
}

/* Makes the main loop spin for ever at the next instruction, as a bug might. */
static bool hung;
void sim_hang(void) { hung = true; }

static void enter_interrupt(enum vector vector)
{
    _avr_push_addr(avr, avr->pc);
    avr->sreg[S_I] = 0;
    avr->pc = vector * 4;
    avr->cycle += 4;
}

static void run_peripherals(void)
{
    uint8_t byte, watchdog = *reg(WDTCSR);
    world.cycle = avr->cycle;
    if (world_next_byte(&byte) && *reg(UCSR0B) & RXEN0) {
        if (chip.waiting_count == sizeof chip.waiting)
            world.overruns++;
        else
            chip.waiting[chip.waiting_count++] = baud_is_right() ? byte : 0xFF;
    }
    if (watchdog & WDE && avr->cycle - chip.dog_fed_at > (uint64_t)SHORTEST_WATCHDOG << (watchdog & 7)) {
        hung = false;
        sim_reset();
    }
}

void sim_run(uint64_t cycles)
{
    uint64_t end = avr->cycle + cycles, look_at = 0;
    while (avr->cycle < end) {
        uint16_t opcode = avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8;
        bool was_enabled = avr->sreg[S_I];
        if (opcode == WDR && hung) {
            avr->cycle += 2;
        } else {
            avr->run_cycle_count = 0;
            avr->pc = avr_run_one(avr);
            if (opcode == WDR)
                chip.dog_fed_at = avr->cycle;
        }
        if (avr->cycle >= chip.match_at) {
            chip.matched = OCF1A;
            chip.match_at += 0x10000 * prescale();
        }
        /* Every seventh cycle is often enough, and does not fall into step with the timer. */
        if (avr->cycle >= look_at) {
            look_at = avr->cycle + 7;
            run_peripherals();
            uint32_t stack = *reg(SPH) << 8 | *reg(SPL);
            world.lowest_stack = stack < world.lowest_stack ? stack : world.lowest_stack;
        }
        /* One more instruction always runs after sei and after reti. */
        if (!avr->sreg[S_I] || !was_enabled || opcode == RETI || opcode == SEI)
            continue;
        if (chip.matched && *reg(TIMSK1) & OCIE1A) {
            chip.matched = 0;
            enter_interrupt(TIMER1_COMPA);
        } else if (chip.waiting_count && *reg(UCSR0B) & RXCIE0) {
            enter_interrupt(USART_RX);
        }
    }
    world.cycle = avr->cycle;
}
