/* The firmware's whole behaviour, for a board's main loop to call. */
#ifndef BALLONET_H
#define BALLONET_H

void ballonet_init(void);
/* Never waits. Call it again at once. */
void ballonet_poll(void);

#endif
