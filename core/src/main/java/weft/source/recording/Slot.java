package weft.source.recording;

import org.jspecify.annotations.Nullable;
import weft.table.Api;

/** What is the same each time that one place in a program makes a call, and those calls' sums. */
final class Slot {
  final Api api;
  final String name;
  final @Nullable String file;
  final @Nullable String site;
  final boolean nested;
  @Nullable Totals traced;

  Slot(Api api, String name, @Nullable String file, @Nullable String site, boolean nested) {
    this.api = api;
    this.name = name;
    this.file = file;
    this.site = site;
    this.nested = nested;
  }
}
