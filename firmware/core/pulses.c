#include "pulses.h"

#include <string.h>

/* Whatever is queued will happen, Stop or no Stop, so the queue reaches only this far ahead. */
#define HORIZON (1500 * TICKS_PER_US)
/* With less lead than this, time is let slip. Catching up would be a burst that no motor follows. */
#define LEAST_LEAD (60 * TICKS_PER_US)
#define FRESH_LEAD (500 * TICKS_PER_US)
/* Edges closer than this share one event, since the board cannot play them apart. */
#define JOIN 5
#define EVENTS_A_CALL 20
#define DIRECTION_SETUP (20 * TICKS_PER_US)
#define IDLE_INTERVAL 0x7000
/* Each servo has half of the 20 ms frame. */
#define SERVO_SLOT (10000 * TICKS_PER_US)

volatile struct pulse_event pulses_queue[64];
volatile uint8_t pulses_head, pulses_tail;

static struct channel {
    uint16_t wait, interval;
    uint8_t interval_fraction, fraction, allowed, granted;
} channels[AXES];

static struct {
    uint16_t wait, width_us[SERVOS], wanted_us[SERVOS];
    uint8_t slew_us[SERVOS], turn;
    bool high;
} servos;

/* The time that every `wait` counts from. */
static uint16_t queued_to;

void pulses_init(void)
{
    memset(&servos, 0, sizeof servos);
    for (uint8_t axis = 0; axis < AXES; axis++)
        channels[axis] = (struct channel){.wait = IDLE_INTERVAL, .interval = IDLE_INTERVAL};
    servos.wait = SERVO_SLOT;
    pulses_head = pulses_tail = 0;
    queued_to = board_ticks();
}

static uint16_t slewed(uint16_t width, uint16_t wanted, uint8_t slew)
{
    if (!width || !wanted)
        return wanted;
    if (wanted > width + slew)
        return width + slew;
    return wanted + slew < width ? width - slew : wanted;
}

/* Returns the edge's bit, and adds the time to the next edge to `servos.wait`. */
static __attribute__((noinline)) uint8_t servo_edge(void)
{
    uint8_t turn = servos.turn;
    uint16_t *width = &servos.width_us[turn];
    if (!servos.high)
        *width = slewed(*width, servos.wanted_us[turn], servos.slew_us[turn]);
    uint16_t high_for = *width * TICKS_PER_US;
    servos.high = high_for && !servos.high;
    servos.wait += servos.high ? high_for : SERVO_SLOT - high_for;
    if (!servos.high)
        servos.turn = !turn;
    return high_for ? PULSES_SERVO_BIT(turn) : 0;
}

/* A macro, so that each axis's wait stays in a register: this runs 50,000 times a second. */
#define ADVANCE(axis, wait)                                                                        \
    if ((wait -= gap) < JOIN) {                                                                    \
        struct channel *channel = &channels[axis];                                                 \
        if (channel->allowed) {                                                                    \
            channel->allowed--;                                                                    \
            bits |= PULSES_STEP_BIT(axis);                                                         \
        }                                                                                          \
        uint8_t before = channel->fraction;                                                        \
        wait += channel->interval;                                                                 \
        if ((channel->fraction = before + channel->interval_fraction) < before)                    \
            wait++;                                                                                \
    }

void pulses_fill(void)
{
    uint16_t now = board_ticks(), at = queued_to;
    if ((uint16_t)(at - now - LEAST_LEAD) > HORIZON)
        at = now + FRESH_LEAD;
    uint16_t room = now + HORIZON - at;
    if (room > HORIZON)
        return;
    uint16_t x = channels[0].wait, y = channels[1].wait, z = channels[2].wait;
    uint16_t a = channels[3].wait;
    uint8_t head = pulses_head;
    uint8_t space = (uint8_t)(pulses_tail - head - 1) / sizeof(struct pulse_event);

    for (space = space < EVENTS_A_CALL ? space : EVENTS_A_CALL; space; space--) {
        uint16_t gap = servos.wait;
        gap = x < gap ? x : gap;
        gap = y < gap ? y : gap;
        gap = z < gap ? z : gap;
        gap = a < gap ? a : gap;
        if (gap > room) {
            /* Nothing is due. Stop short of the next edge, which must not be taken early. */
            if (room < 2 * JOIN)
                break;
            gap = room - JOIN;
            space = 1;
        }
        room -= gap;
        at += gap;
        uint8_t bits = 0;
        ADVANCE(0, x)
        ADVANCE(1, y)
        ADVANCE(2, z)
        ADVANCE(3, a)
        if ((servos.wait -= gap) < JOIN)
            bits |= servo_edge();
        if (bits) {
            volatile struct pulse_event *event =
                (volatile struct pulse_event *)((volatile uint8_t *)pulses_queue + head);
            event->at = at;
            event->bits = bits;
            pulses_head = head += sizeof *event;
        }
    }
    channels[0].wait = x, channels[1].wait = y, channels[2].wait = z, channels[3].wait = a;
    queued_to = at;
    board_play_pulses();
}

void pulses_set_interval(uint8_t axis, uint32_t interval)
{
    channels[axis].interval = interval ? interval >> 8 : IDLE_INTERVAL;
    channels[axis].interval_fraction = (uint8_t)interval;
}

void pulses_start(uint8_t axis)
{
    channels[axis].wait = DIRECTION_SETUP;
}

void pulses_allow(uint8_t axis, uint8_t steps)
{
    channels[axis].allowed = channels[axis].granted = steps;
}

uint8_t pulses_take_count(uint8_t axis)
{
    struct channel *channel = &channels[axis];
    uint8_t count = channel->granted - channel->allowed;
    channel->granted = channel->allowed;
    return count;
}

void pulses_set_servo(uint8_t servo, uint16_t width_us, uint8_t slew_us)
{
    servos.slew_us[servo] = slew_us;
    servos.wanted_us[servo] = width_us;
}

bool pulses_servos_quiet(void)
{
    return !(servos.width_us[0] | servos.width_us[1] | servos.wanted_us[0] | servos.wanted_us[1]);
}
