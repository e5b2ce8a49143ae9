/* Which descriptors are paced. Safe in signal handlers, and leaves errno alone. */
#ifndef WEFT_DESCRIPTORS_H
#define WEFT_DESCRIPTORS_H

#pragma GCC visibility push(hidden)

enum pacing { UNPACED = 1, PACED_FILE, PACED_PIPE };

/* Takes the folders to pace, one a line. With none, all storage is paced. */
void descriptors_prepare(const char *lines);

enum pacing pacing_of(int fd);

/* For descriptors that are closed, or now mean something else. */
void pacing_forget(unsigned first, unsigned last);

#pragma GCC visibility pop
#endif
