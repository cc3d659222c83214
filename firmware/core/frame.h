/* Lines on the wire: `SS verb args*CCCC`. See PROTOCOL.md. */
#ifndef BALLONET_FRAME_H
#define BALLONET_FRAME_H

#include "board.h"

#define FRAME_BYTES 64
#define FRAME_STOP '!'

struct frame {
    uint8_t text[FRAME_BYTES];
    uint8_t length;
    /* Where reading, or sending, has got to. */
    uint8_t cursor;
    uint16_t crc;
    /* Too long, or not what was asked of it. */
    bool bad;
};

/* Add a byte from the wire. True when it ends a line whose CRC is right, ready to be read. */
bool frame_receive(struct frame *frame, uint8_t byte);
/* Each field follows one space. A number has exactly `digits` hex digits, or the frame is bad. */
bool frame_take_word(struct frame *frame, const char *word);
uint32_t frame_take(struct frame *frame, uint8_t digits);
bool frame_all_taken(const struct frame *frame);

void frame_clear(struct frame *frame);
void frame_put_text(struct frame *frame, const char *text);
void frame_put(struct frame *frame, uint32_t number, uint8_t digits);
void frame_seal(struct frame *frame);

#endif
