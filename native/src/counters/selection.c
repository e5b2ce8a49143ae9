#include "counters/selection.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LIST_BYTES = 1 << 20 };

static const struct set_member MEMBERS[] = {
#include "counters/catalog.inc"
    {NULL, NULL, SET_NONE, PACE_NEVER}};

static const char *const SET_NAMES[] = {"none", "minimal", "default", "all"};

static bool add_set(struct selection *selection, const char *name) {
  for (enum set set = SET_NONE; set <= SET_ALL; set++) {
    if (strcasecmp(name, SET_NAMES[set]) == 0) {
      if (set > selection->set) selection->set = set;
      return true;
    }
  }
  return false;
}

/* Blanks out all but the names. Bytes outside ASCII are byte-order marks and no-break spaces. */
static void keep_names(char *text) {
  bool comment = false;
  for (char *at = text; *at; at++) {
    unsigned char c = (unsigned char)*at;
    comment = c == '#' || (comment && c != '\n' && c != '\r');
    /* Omni-Path has names such as SwLinkUp,32. */
    bool separator = c == ',' && !isdigit((unsigned char)at[1]);
    if (comment || separator || c <= ' ' || c >= 0x80 || strchr(";\"'", c)) *at = ' ';
  }
}

static bool load_names(struct selection *selection, const char *path) {
  FILE *file = fopen(path, "re");
  if (!file) return false;
  selection->text = calloc(MAX_LIST_BYTES + 1, 1);
  size_t size = selection->text ? fread(selection->text, 1, MAX_LIST_BYTES, file) : 0;
  bool failed = ferror(file) || !selection->text;
  fclose(file);
  if (failed || !(selection->names = calloc(size / 2 + 1, sizeof *selection->names))) return false;
  keep_names(selection->text);
  char *rest = NULL;
  for (char *name = strtok_r(selection->text, " ", &rest); name;
       name = strtok_r(NULL, " ", &rest)) {
    if (!add_set(selection, name)) selection->names[selection->name_count++].pattern = name;
  }
  return true;
}

bool selection_load(struct selection *selection, const char *set_or_file) {
  *selection = (struct selection){0};
  return add_set(selection, set_or_file) || load_names(selection, set_or_file);
}

void selection_free(struct selection *selection) {
  free(selection->names);
  free(selection->text);
}

const struct set_member *set_next(enum set set, const char *family,
                                  const struct set_member *previous) {
  for (const struct set_member *next = previous ? previous + 1 : MEMBERS; next->pattern; next++) {
    if (next->set <= set && strstr(next->families, family)) return next;
  }
  return NULL;
}

enum pace selection_pace(struct selection *selection, const char *family, const char *name) {
  bool listed = false;
  for (size_t i = 0; i < selection->name_count; i++) {
    if (fnmatch(selection->names[i].pattern, name, FNM_CASEFOLD) == 0) {
      listed = selection->names[i].found = true;
    }
  }
  /* The daemon that serves the retry handler's files also does the retransmissions. */
  if (listed) return strcmp(family, "rh") == 0 ? PACE_SLOW : PACE_FAST;
  for (const struct set_member *member = NULL;
       (member = set_next(selection->set, family, member));) {
    if (fnmatch(member->pattern, name, 0) == 0) return member->pace;
  }
  return selection->set == SET_ALL ? PACE_SLOW : PACE_NEVER;
}

bool selection_has_scheduler(struct selection *selection) {
  bool wanted = false;
  for (const struct set_member *member = NULL; (member = set_next(SET_ALL, "process", member));) {
    wanted |= selection_pace(selection, "process", member->pattern) != PACE_NEVER;
  }
  return wanted;
}
