/* Probes for folders that hold one counter per file, as VALUE or VALUE@SECONDS.FRACTION. */
#ifndef WEFT_VALUES_H
#define WEFT_VALUES_H

#include "counters/host.h"

struct value_folder {
  const char *path;
  const char *family;
  const char *device;
  const char *prefix;         /* of the counters' names, or NULL */
  const char *const *skipped; /* names that another probe reads, ended by NULL; or NULL */
  bool complete;              /* it should hold all of the family's counters in the chosen set */
};

/* Adds a probe for each selected file. Gives how many. */
int values_add_folder(struct host *host, struct value_folder folder);

/* Reads a decimal number after any blanks, and moves on. A negative one is two's complement. */
bool parse_number(const char **text, uint64_t *number);

#endif
