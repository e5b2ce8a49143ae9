package weft.run;

import java.util.List;
import weft.table.Table;

/** What nightly imports write, and the store itself keeps from counting twice. */
public final class Settled {
  public static final List<Table> TABLES =
      List.of(
          Table.EVENTS,
          Table.PORT_READINGS,
          Table.JOBS,
          Table.JOB_NODES,
          Table.JOB_IO,
          Table.NODES,
          Table.LINKS,
          Table.ROUTES);

  private Settled() {}
}
