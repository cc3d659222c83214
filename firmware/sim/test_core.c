/* The portable core under the sanitizers. Usage: test_core retargets|frames|fuzz|ends COUNT */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../core/machine.h"
#include "world.h"

#define CHECK(truth) ((truth) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #truth), exit(1)))
#define MS (1000 * CYCLES_PER_US)
#define TRAVEL 40000
#define TOP_SPEED 12000
#define ACCELERATION 12000

static int32_t home[AXES];
static unsigned sequence;
static char heard[256];

static uint32_t random_below(uint32_t limit)
{
    static uint64_t state = 0x9E3779B97F4A7C15;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return (state >> 16) % limit;
}

/* Bit by bit, and so independent of the firmware's. */
static unsigned crc_of(const char *text, size_t length)
{
    unsigned crc = 0xFFFF;
    while (length--) {
        crc ^= (uint8_t)*text++ << 8;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc << 1 ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xFFFF;
    }
    return crc;
}

static size_t sealed(char *line, const char *body)
{
    int length = sprintf(line, "%02X %s", sequence = (sequence + 1) % 256, body);
    return length + sprintf(line + length, "*%04X\n", crc_of(line, length));
}

static size_t exchange(const char *line, size_t length)
{
    sim_write((const uint8_t *)line, length);
    sim_run((length + 70) * CYCLES_PER_BYTE);
    size_t count = sim_read((uint8_t *)heard, sizeof heard - 1);
    heard[count] = 0;
    return count;
}

#define SAY(...)                                                                                   \
    do {                                                                                           \
        char body[64], line[80];                                                                   \
        sprintf(body, __VA_ARGS__);                                                                \
        exchange(line, sealed(line, body));                                                        \
        CHECK(!strncmp(heard + 2, " ok", 3));                                                      \
    } while (0)

static void settle(void)
{
    for (int polls = 0; polls == 0 || !machine_idle(); polls++) {
        CHECK(polls < 20000);
        SAY("status");
        sim_run(40 * MS);
    }
}

static void commission(void)
{
    sim_power_on(NULL);
    SAY("resume 00");
    for (int axis = 0; axis < AXES; axis++) {
        world.stands[axis].backward = axis % 2;
        SAY("config %d 085 %06X %04X %04X 0A00 %d", axis, TRAVEL, TOP_SPEED, ACCELERATION, axis % 2);
        SAY("home %d", axis);
    }
    settle();
    for (int axis = 0; axis < AXES; axis++)
        home[axis] = world.stands[axis].lowest = world.stands[axis].highest = world.stands[axis].height;
    memset(world.traced, 0, sizeof world.traced);
}

static void check_at(const uint32_t *targets)
{
    settle();
    for (int axis = 0; axis < AXES; axis++) {
        const struct stand *stand = &world.stands[axis];
        CHECK(stand->height - home[axis] == (int32_t)targets[axis]);
        CHECK(machine.axes[axis].homed && machine.axes[axis].position == (int32_t)targets[axis]);
        CHECK(stand->lowest >= home[axis] && stand->highest <= home[axis] + TRAVEL);
    }
}

/* From the steps alone: no speed over the limit, and no change of speed that a ramp cannot make. */
static void check_ramps(void)
{
    const int span = 16;
    for (int axis = 0; axis < AXES; axis++) {
        const uint64_t *at = world.trace[axis];
        for (uint32_t n = 0; n + 2 * span < world.traced[axis]; n += span) {
            double first = (at[n + span] - at[n]) / 16e6, second = (at[n + 2 * span] - at[n + span]) / 16e6;
            double change = span / first - span / second;
            CHECK(span / first < TOP_SPEED * 1.01);
            CHECK((change < 0 ? -change : change) < ACCELERATION * (first + second + 0.005) + 150);
        }
        world.traced[axis] = 0;
    }
}

static void retargets(int count)
{
    uint32_t targets[AXES] = {0};
    for (int n = 1; n <= count; n++) {
        int axis = random_below(AXES);
        int32_t near = machine.axes[axis].position + (int32_t)random_below(401) - 200;
        uint32_t choices[] = {0, TRAVEL, random_below(TRAVEL), near < 0 ? 0 : near > TRAVEL ? TRAVEL : near};
        targets[axis] = choices[random_below(4)];
        SAY("move %d %06X %04X", axis, targets[axis], 1000 + random_below(TOP_SPEED - 999));
        sim_run(random_below(300) * MS);
        if (n % 50 == 0 || n == count) {
            check_at(targets);
            check_ramps();
        }
    }
}

/* Half of all lines have one to three bytes dropped, flipped or doubled. */
static size_t garbled(char *to, const char *from, size_t length)
{
    memcpy(to, from, length);
    for (int faults = random_below(2) * (1 + random_below(3)); faults && length; faults--) {
        size_t at = random_below(length);
        switch (random_below(3)) {
        case 0: memmove(to + at, to + at + 1, --length - at); break;
        case 1: to[at] ^= 1 << random_below(8); break;
        default: memmove(to + at + 1, to + at, length++ - at);
        }
    }
    return length;
}

/* Nudges are relative, so one that is obeyed twice, or wrongly, shows in the height. */
static void frames(int count)
{
    uint32_t targets[AXES] = {0};
    for (int sent = 0; sent < count;) {
        int axis = random_below(AXES), nudge = random_below(2), up = targets[axis] < 20;
        uint32_t steps = 1 + random_below(8), before = targets[axis];
        char body[64], line[80] = "\n", noisy[96];
        targets[axis] = nudge ? (up ? before + steps : before - steps) : random_below(40);
        if (nudge)
            sprintf(body, "nudge %d %d %04X", axis, up, steps);
        else
            sprintf(body, "move %d %06X 1000", axis, targets[axis]);
        size_t length = 1 + sealed(line + 1, body), reply = 0;
        uint32_t pulses = world.stands[axis].pulses;
        bool stopped = false;
        /* A third of the replies are lost too, so that the same frame comes again. */
        for (int tries = 0; !reply; tries++, sent++) {
            size_t noisy_length = tries < 4 ? garbled(noisy, line, length) : (memcpy(noisy, line, length), length);
            reply = exchange(noisy, noisy_length) * (tries >= 4 || random_below(3));
            reply *= strncmp(heard + 2, " no 1", 5) != 0;
            stopped |= machine.stopped;
            for (int other = 0; other < AXES; other++) {
                int32_t target = machine.axes[other].target;
                CHECK(target == (int32_t)targets[other] || (other == axis && target == (int32_t)before));
            }
            sim_run(random_below(40) * MS);
        }
        exchange("\n", 1);
        /* A flipped bit can make a Stop, which is safe. It leaves the stand short, so send it on. */
        if (stopped) {
            SAY("resume %02X", machine.stops);
            SAY("move %d %06X 1000", axis, targets[axis]);
        }
        check_at(targets);
        CHECK(world.stands[axis].pulses - pulses == (uint32_t)abs((int)(targets[axis] - before)));
    }
}

/* Raw noise, and well-sealed lines of nonsense, which get past the CRC to the parser. */
static void fuzz(int count)
{
    static const char *const seeds[] = {
        "status", "hello", "move 1 000100 1000", "nudge 2 1 0010", "home 3", "servo 05DC 0000",
        "resume 00", "name 12345678", "config 0 085 009C40 2EE0 2EE0 0A00 0",
        "speak 02", "proceed", "glide 05DC 0A 0400 28",
    };
    static const char alphabet[] = "0123456789ABCDEF0F0F -*az\x01\xff";
    for (int n = 0; n < count; n++) {
        char body[96], line[160];
        size_t length = strlen(strcpy(body, seeds[random_below(sizeof seeds / sizeof *seeds)]));
        for (int edits = random_below(5); edits; edits--)
            body[random_below(length)] = alphabet[random_below(sizeof alphabet - 1)];
        if (!random_below(8))
            body[random_below(length)] = 0;
        if (!random_below(8))
            strcat(body, &" 00000000000000000000000000000000000000000000"[random_below(45)]);
        length = sealed(line, body);
        if (!random_below(4))
            for (size_t at = 0, end = length = random_below(sizeof line); at < end; at++)
                line[at] = random_below(256);
        size_t reply = exchange(line, length);
        CHECK(!reply || (reply <= 64 && strtoul(heard + reply - 5, NULL, 16) == crc_of(heard, reply - 6)));
        for (int axis = 0; axis < AXES; axis++) {
            const struct axis *state = &machine.axes[axis];
            CHECK(!state->homed || (state->position >= 0 && state->position <= (int32_t)state->limits.travel));
        }
        exchange("\n", 1);
        if (machine.stopped)
            SAY("resume %02X", machine.stops);
        if (n % 200 == 199)
            commission();
    }
}

/* No request can set a target past an end, so this plants one, as a bug in the planner might. */
static void ends(int count)
{
    for (int n = 0; n < count; n++) {
        int axis = random_below(AXES), up = n % 2;
        const struct stand *stand = &world.stands[axis];
        int32_t end = up ? TRAVEL : 0, beyond = 1 + random_below(2000);
        SAY("move %d %06X %04X", axis, TRAVEL / 2, TOP_SPEED);
        settle();
        SAY("move %d %06X %04X", axis, end, TOP_SPEED);
        machine.axes[axis].target = up ? end + beyond : end - beyond;
        for (int polls = 0; polls < 100; polls++) {
            SAY("status");
            sim_run(40 * MS);
        }
        CHECK(stand->lowest >= home[axis] && stand->highest <= home[axis] + TRAVEL);
        CHECK(stand->height == home[axis] + end);
        SAY("move %d %06X %04X", axis, end, TOP_SPEED);
    }
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    void (*test)(int) = NULL;
    if (!strcmp(argv[1], "retargets"))
        test = retargets;
    else if (!strcmp(argv[1], "frames"))
        test = frames;
    else if (!strcmp(argv[1], "fuzz"))
        test = fuzz;
    else if (!strcmp(argv[1], "ends"))
        test = ends;
    CHECK(test);
    commission();
    test(atoi(argv[2]));
    return 0;
}
