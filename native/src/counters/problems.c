#include "counters/problems.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A failing adapter may lose its counters one sweep after another. */
enum { MAX_WARNINGS = 3 };

static void remember(struct some_names *some, const char *name) {
  for (int i = 0; i < some->count; i++) {
    if (strcmp(some->names[i], name) == 0) return;
  }
  if (some->count < PROBLEM_NAMES) {
    some->names[some->count++] = name;
  } else {
    some->more = true;
  }
}

void problems_add(struct problems *problems, const char *device, const char *counter,
                  const char *cause) {
  struct problem *problem = problems->by_cause, *end = problem + problems->count;
  while (problem < end && strncmp(problem->cause, cause, sizeof problem->cause - 1)) problem++;
  if (problem == end) {
    if (problems->count == PROBLEM_CAUSES) return;
    problems->count++;
    *problem = (struct problem){0};
    snprintf(problem->cause, sizeof problem->cause, "%s", cause);
  }
  if (device) remember(&problem->devices, device);
  remember(&problem->counters, counter);
}

static void print_names(FILE *out, const char *before, const struct some_names *some) {
  for (int i = 0; i < some->count; i++) fprintf(out, "%s%s", i ? ", " : before, some->names[i]);
  if (some->more) fputs(" and others", out);
}

void problems_report(struct problems *problems, struct counter_log *log) {
  char *text = NULL;
  size_t size;
  FILE *out;
  if (problems->count && problems->warnings++ < MAX_WARNINGS &&
      (out = open_memstream(&text, &size))) {
    for (int i = 0; i < problems->count; i++) {
      print_names(out, i ? "; " : "", &problems->by_cause[i].counters);
      print_names(out, " of ", &problems->by_cause[i].devices);
      fprintf(out, " (%s)", problems->by_cause[i].cause);
    }
    if (fclose(out) == 0) log_warning(log, "some counters could not be read: %s", text);
    free(text);
  }
  problems->count = 0;
}
