package weft.trial;

import org.jspecify.annotations.Nullable;

/** A call of a simulated process. It gets its number and times as it is made. */
final class Call {
  final String name;
  final String site;
  final @Nullable Long bytes;
  final @Nullable String file;
  long seq;
  long startNs;
  long endNs;
  boolean collective;

  /** The call that completed this non-blocking one. */
  @Nullable Call done;

  Call(String name, String site, @Nullable Long bytes, @Nullable String file) {
    this.name = name;
    this.site = site;
    this.bytes = bytes;
    this.file = file;
  }
}
