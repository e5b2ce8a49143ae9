/* Names for files. Nothing here asks the file system, whose answers are slow on a cluster. */
#ifndef WEFT_PATHS_H
#define WEFT_PATHS_H

#include <fcntl.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* Each writes at most PATH_MAX bytes to `path`. */
bool path_of_fd(char *path, int fd);

/* `name` as seen from `dir`, with "." and ".." folded away and links left as they are. */
bool path_absolute(char *path, int dir, const char *name);

/* False for devices, the kernel's own trees and the system's configuration. */
bool path_is_storage(const char *path);

#pragma GCC visibility pop
#endif
