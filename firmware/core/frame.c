#include "frame.h"

#define CRC_START 0xFFFF
#define CRC_DIGITS 4

/* CRC-16/CCITT-FALSE, a byte at a time with no table. */
static uint16_t crc_with(uint16_t crc, uint8_t byte)
{
    uint8_t x = (crc >> 8) ^ byte;
    x ^= x >> 4;
    return (uint16_t)(crc << 8) ^ (uint16_t)((uint16_t)x << 12) ^ (uint16_t)((uint16_t)x << 5) ^ x;
}

void frame_clear(struct frame *frame)
{
    frame->length = frame->cursor = 0;
    frame->crc = CRC_START;
    frame->bad = false;
}

static uint32_t take_digits(struct frame *frame, uint8_t digits)
{
    uint32_t number = 0;
    while (digits--) {
        uint8_t digit = frame->cursor < frame->length ? frame->text[frame->cursor++] : 0;
        if (digit >= '0' && digit <= '9')
            number = number << 4 | (uint8_t)(digit - '0');
        else if (digit >= 'A' && digit <= 'F')
            number = number << 4 | (uint8_t)(digit - 'A' + 10);
        else
            frame->bad = true;
    }
    return number;
}

bool frame_receive(struct frame *frame, uint8_t byte)
{
    if (byte == '\r')
        return false;
    if (byte != '\n') {
        if (frame->length == FRAME_BYTES - 1) {
            frame->bad = true;
            return false;
        }
        /* The CRC is kept five bytes behind, so that at the line's end it covers just the body. */
        if (frame->length > CRC_DIGITS)
            frame->crc = crc_with(frame->crc, frame->text[frame->length - CRC_DIGITS - 1]);
        frame->text[frame->length++] = byte;
        return false;
    }
    if (frame->length > CRC_DIGITS && frame->text[frame->length - CRC_DIGITS - 1] == '*') {
        frame->cursor = frame->length - CRC_DIGITS;
        if (take_digits(frame, CRC_DIGITS) == frame->crc && !frame->bad) {
            frame->length -= CRC_DIGITS + 1;
            frame->cursor = 0;
            return true;
        }
    }
    frame_clear(frame);
    return false;
}

bool frame_take_word(struct frame *frame, const char *word)
{
    uint8_t cursor = frame->cursor;
    for (; *word; word++)
        if (cursor == frame->length || frame->text[cursor++] != (uint8_t)*word)
            return false;
    frame->cursor = cursor;
    return true;
}

uint32_t frame_take(struct frame *frame, uint8_t digits)
{
    if (frame->cursor && !frame_take_word(frame, " "))
        frame->bad = true;
    return take_digits(frame, digits);
}

bool frame_all_taken(const struct frame *frame)
{
    return !frame->bad && frame->cursor == frame->length;
}

static void put_byte(struct frame *frame, uint8_t byte)
{
    if (frame->length < FRAME_BYTES)
        frame->text[frame->length++] = byte;
    frame->crc = crc_with(frame->crc, byte);
}

static void put_digits(struct frame *frame, uint32_t number, uint8_t digits)
{
    /* Bytes are picked out whole, because the chip shifts 32 bits one place at a time. */
    const uint8_t bytes[] = {number, number >> 8, number >> 16, number >> 24};
    while (digits--) {
        uint8_t byte = bytes[digits / 2], digit = digits % 2 ? byte >> 4 : byte & 15;
        put_byte(frame, digit + (digit < 10 ? '0' : 'A' - 10));
    }
}

void frame_put_text(struct frame *frame, const char *text)
{
    while (*text)
        put_byte(frame, *text++);
}

void frame_put(struct frame *frame, uint32_t number, uint8_t digits)
{
    if (frame->length)
        put_byte(frame, ' ');
    put_digits(frame, number, digits);
}

void frame_seal(struct frame *frame)
{
    uint16_t crc = frame->crc;
    put_byte(frame, '*');
    put_digits(frame, crc, CRC_DIGITS);
    put_byte(frame, '\n');
}
