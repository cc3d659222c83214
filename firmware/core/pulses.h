/* Merges every step and servo edge into one short queue in time order, for the board to play. */
#ifndef BALLONET_PULSES_H
#define BALLONET_PULSES_H

#include "board.h"

#define PULSES_SERVO_BIT(servo) (1u << (servo))
#define PULSES_STEP_BIT(axis) (4u << (axis))
/* The most that a width may change in a frame: about half a turn of the servo in a second. */
#define PULSES_SERVO_SLEW_US 40

/* A step bit asks for one whole pulse, and a servo bit for a change of level. */
struct pulse_event {
    uint16_t at;
    uint8_t bits;
    uint8_t spare;
};

/* Head and tail are byte offsets. The queue is 256 bytes, so they wrap by themselves. */
extern volatile struct pulse_event pulses_queue[64];
extern volatile uint8_t pulses_head, pulses_tail;

void pulses_init(void);
/* Queue what is due soon. Call it every few hundred microseconds. */
void pulses_fill(void);

/* `interval` is in 256ths of a tick, and counts from the next step. */
void pulses_set_interval(uint8_t axis, uint32_t interval);
/* Bring an idle axis's first step forward to now. */
void pulses_start(uint8_t axis);
/* An axis makes no more steps than it is allowed, so it halts if it is ever left unplanned. */
void pulses_allow(uint8_t axis, uint8_t steps);
/* The steps queued since this was last asked. */
uint8_t pulses_take_count(uint8_t axis);

/* The width to slew to, by `slew_us` a frame. 0 ends the pulses, after any that has begun. */
void pulses_set_servo(uint8_t servo, uint16_t width_us, uint8_t slew_us);
bool pulses_servos_quiet(void);

#endif
