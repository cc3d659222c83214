/* The conversation with the host. See PROTOCOL.md. */
#include "ballonet.h"

#include "frame.h"
#include "machine.h"
#include "pulses.h"

#define FIRMWARE_VERSION 2
#define SHORTEST_PULSE_US 500
#define LONGEST_PULSE_US 2500

enum eeprom { IDENTITY = 0, BOOTS = 4 };
enum flag { FLAG_STOPPED = 1, FLAG_POWERED = 2, FLAG_PAUSED = 4, FLAG_STOPPED_BY_SILENCE = 8 };

static struct frame request, reply;
static uint32_t identity;
static uint16_t boot;
/* The request that `reply` answers. */
static struct {
    uint16_t crc;
    uint8_t sequence;
    bool valid;
} answered;

static uint32_t recall(uint8_t address, uint8_t bytes)
{
    uint32_t number = 0;
    while (bytes--)
        number = number << 8 | board_recall(address + bytes);
    return number;
}

static void remember(uint8_t address, uint8_t bytes, uint32_t number)
{
    for (; bytes--; number >>= 8)
        board_remember(address++, (uint8_t)number);
}

void ballonet_init(void)
{
    identity = recall(IDENTITY, 4);
    boot = recall(BOOTS, 2) + 1;
    remember(BOOTS, 2, boot);
    answered.valid = false;
    frame_clear(&request);
    frame_clear(&reply);
    machine_init();
}

static uint32_t take(uint8_t digits)
{
    return frame_take(&request, digits);
}

static bool verb(const char *word)
{
    return frame_take_word(&request, word);
}

static struct axis *take_axis(void)
{
    uint8_t number = take(1);
    request.bad |= number >= AXES;
    return &machine.axes[number % AXES];
}

static enum refusal check_syntax(void)
{
    return frame_all_taken(&request) ? ACCEPTED : REFUSED_SYNTAX;
}

static enum refusal check_motion(void)
{
    return frame_all_taken(&request) ? machine_may_move() : REFUSED_SYNTAX;
}

static void put_status(void)
{
    uint8_t flags = machine.stopped * FLAG_STOPPED | machine.powered * FLAG_POWERED |
                    machine.paused * FLAG_PAUSED | machine.stopped_by_silence * FLAG_STOPPED_BY_SILENCE;
    frame_put(&reply, boot, 4);
    frame_put(&reply, flags, 1);
    frame_put(&reply, machine.stops, 2);
    for (uint8_t number = 0; number < AXES; number++) {
        const struct axis *axis = &machine.axes[number];
        uint8_t head = axis->switch_open << 7 | axis_state(axis) << 4 | axis->fault;
        frame_put(&reply, (uint32_t)head << 24 | (axis->homed ? (uint32_t)axis->position : 0), 8);
        pulses_fill();
    }
}

static enum refusal configure(void)
{
    struct axis *axis = take_axis();
    struct axis_limits limits;
    limits.per_mm = take(3);
    limits.travel = take(6);
    limits.top_speed = take(4);
    limits.acceleration = take(4);
    limits.home_speed = take(4);
    limits.reversed = take(1);
    return check_syntax() ? REFUSED_SYNTAX : axis_configure(axis, &limits);
}

static enum refusal set_servos(bool with_slews)
{
    uint16_t widths[SERVOS];
    uint8_t slews[SERVOS];
    for (uint8_t servo = 0; servo < SERVOS; servo++) {
        widths[servo] = take(4);
        slews[servo] = with_slews ? take(2) : PULSES_SERVO_SLEW_US;
    }
    enum refusal refusal = check_motion();
    if (!refusal && machine.paused)
        refusal = REFUSED_BUSY;
    for (uint8_t servo = 0; servo < SERVOS && !refusal; servo++)
        if (!slews[servo] || slews[servo] > PULSES_SERVO_SLEW_US)
            refusal = REFUSED_RANGE;
    for (uint8_t servo = 0; servo < SERVOS && !refusal; servo++)
        if (widths[servo] && (widths[servo] < SHORTEST_PULSE_US || widths[servo] > LONGEST_PULSE_US))
            refusal = REFUSED_RANGE;
    for (uint8_t servo = 0; servo < SERVOS && !refusal; servo++)
        pulses_set_servo(servo, widths[servo], slews[servo]);
    return refusal;
}

/* Every field is read, and the whole line checked, before anything is done. */
static enum refusal obey(void)
{
    enum refusal refusal = REFUSED_SYNTAX;
    if (verb(" status")) {
        if (!(refusal = check_syntax()))
            put_status();
    } else if (verb(" move")) {
        struct axis *axis = take_axis();
        uint32_t target = take(6);
        uint16_t speed = take(4);
        if (!(refusal = check_motion()))
            refusal = axis_move(axis, target, speed);
    } else if (verb(" servo")) {
        refusal = set_servos(false);
    } else if (machine.protocol == 2 && verb(" glide")) {
        refusal = set_servos(true);
    } else if (machine.protocol == 2 && verb(" proceed")) {
        if (!(refusal = check_syntax()))
            machine_proceed();
    } else if (verb(" home")) {
        struct axis *axis = take_axis();
        if (!(refusal = check_motion()))
            refusal = axis_home(axis);
    } else if (verb(" nudge")) {
        struct axis *axis = take_axis();
        bool up = take(1);
        uint16_t steps = take(4);
        if (!(refusal = check_motion()))
            refusal = axis_nudge(axis, up, steps);
    } else if (verb(" resume")) {
        /* It names the Stop that it answers, so one that was delayed cannot release a later one. */
        uint8_t stops = take(2);
        if (!(refusal = check_syntax()) && !(refusal = stops == machine.stops ? ACCEPTED : REFUSED_STOPPED))
            machine.stopped = machine.stopped_by_silence = false;
    } else if (verb(" config")) {
        refusal = configure();
    } else if (verb(" hello")) {
        if (!(refusal = check_syntax())) {
            /* It may be another host's, and opening the port does not reset every board. */
            machine_speak_protocol_1();
            frame_put(&reply, machine.protocol, 2);
            frame_put(&reply, FIRMWARE_VERSION, 2);
            frame_put(&reply, identity, 8);
            frame_put(&reply, boot, 4);
        }
    } else if (verb(" speak")) {
        uint8_t protocol = take(2);
        if (!(refusal = check_syntax()) && !(refusal = protocol == 2 ? ACCEPTED : REFUSED_RANGE))
            machine.protocol = protocol;
    } else if (verb(" name")) {
        uint32_t name = take(8);
        if (!(refusal = check_syntax()) && !(refusal = machine_idle() ? ACCEPTED : REFUSED_BUSY))
            remember(IDENTITY, 4, identity = name);
    }
    return refusal;
}

static void answer(void)
{
    uint8_t sequence = take(2);
    if (request.bad || reply.cursor < reply.length)
        return;
    if (answered.valid && sequence == answered.sequence && request.crc == answered.crc) {
        /* A repeat is no heartbeat: it means that the host cannot hear us. */
        reply.cursor = 0;
        return;
    }
    answered.sequence = sequence, answered.crc = request.crc;
    machine.silent_for = 0;
    frame_clear(&reply);
    frame_put(&reply, sequence, 2);
    frame_put_text(&reply, " ok");
    enum refusal refusal = obey();
    /* Damage gets past the CRC once in 65,536 times. The sound frame that follows must be obeyed. */
    answered.valid = refusal != REFUSED_SYNTAX;
    if (refusal) {
        frame_clear(&reply);
        frame_put(&reply, sequence, 2);
        frame_put_text(&reply, " no");
        frame_put(&reply, refusal, 1);
    }
    frame_seal(&reply);
}

void ballonet_poll(void)
{
    pulses_fill();
    uint8_t byte;
    while (board_receive(&byte)) {
        if (byte == FRAME_STOP) {
            machine_stop();
            break;
        }
        if (frame_receive(&request, byte)) {
            answer();
            frame_clear(&request);
            return;
        }
    }
    if (reply.cursor < reply.length && board_send(reply.text[reply.cursor]))
        reply.cursor++;
    machine_poll();
}
