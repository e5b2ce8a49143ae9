/* Which counters to read, and how often: a set of the catalogue, or the names in a file. */
#ifndef WEFT_SELECTION_H
#define WEFT_SELECTION_H

#include <stdbool.h>
#include <stddef.h>

/* Each set holds those before it. */
enum set { SET_NONE, SET_MINIMAL, SET_DEFAULT, SET_ALL };
enum pace { PACE_NEVER, PACE_SLOW, PACE_FAST };

struct set_member {
  const char *families;
  const char *pattern;
  enum set set;
  enum pace pace;
};

struct listed_name {
  const char *pattern;
  bool found;
};

struct selection {
  enum set set;
  struct listed_name *names;
  size_t name_count;
  char *text; /* holds the names */
};

/* False, with errno, if the value is no set and no readable file. */
bool selection_load(struct selection *selection, const char *set_or_file);
void selection_free(struct selection *selection);

/* For a counter that the host has. Notes that the listed names which match it were found. */
enum pace selection_pace(struct selection *selection, const char *family, const char *name);

/* Whether the processes' scheduler statistics are wanted. They come all together or not at all. */
bool selection_has_scheduler(struct selection *selection);

/* The catalogue's entry after `previous` (NULL for the first) in this family and within `set`. */
const struct set_member *set_next(enum set set, const char *family,
                                  const struct set_member *previous);

#endif
