/* weft-exec's part in throttling: what it leaves in the environment for the preloaded library. */
#ifndef WEFT_THROTTLING_H
#define WEFT_THROTTLING_H

#include <stdbool.h>

/* Takes a rate such as 200MB/s. Gives NULL, or what is wrong with it, as words to follow it. */
const char *throttling_set_rate(const char *text);

/* Takes a folder or a file to pace. Gives NULL, or why it cannot. */
const char *throttling_add_path(const char *path);

/* Sets the environment, if a rate was given. False if there are paths and no rate. */
bool throttling_apply(void);

/* Notes the rate, if there is one, in the folder of a recording. */
void throttling_note(const char *folder);

#endif
