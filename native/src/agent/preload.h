#ifndef WEFT_PRELOAD_H
#define WEFT_PRELOAD_H

#include <stdbool.h>

/* Puts libweft.so of `folder` first in LD_PRELOAD. False if its path cannot be listed there. */
bool preload_recorder(const char *folder);

#endif
