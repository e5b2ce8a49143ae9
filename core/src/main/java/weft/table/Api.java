package weft.table;

import java.util.Locale;

/** The layer that a call belongs to. */
public enum Api {
  MPI,
  MPIIO,
  POSIX,
  STDIO,
  SYSCALL,
  REGION;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** As the tables spell it. */
  public String label() {
    return label;
  }
}
