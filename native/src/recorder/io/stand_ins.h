/*
 * Functions that the recorder exports and an older C library lacks. A program that looks one up by
 * name, as Java does with fstatat64, finds the wrapper and calls it.
 */
#ifndef WEFT_STAND_INS_H
#define WEFT_STAND_INS_H

#pragma GCC visibility push(hidden)

/* NULL if there is none. */
void *stand_in_for(const char *symbol);

#pragma GCC visibility pop
#endif
