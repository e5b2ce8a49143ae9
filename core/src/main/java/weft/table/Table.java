package weft.table;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The tables of a run. Each also has the columns {@code run} and {@code source_id}. */
public enum Table {
  ENDPOINTS(EndpointRow.class),
  COMMUNICATORS(CommunicatorRow.class),
  CALLS(CallRow.class),
  PROFILE(ProfileRow.class),
  IO_BINS(IoBinRow.class),
  IO_SIZES(IoSizeRow.class),
  MESSAGES(MessageRow.class),
  COLLECTIVES(CollectiveRow.class),
  FLOWS(FlowRow.class),
  PACKET_STATS(PacketStatsRow.class),
  COUNTERS(CounterRow.class),
  MEASUREMENTS(MeasurementRow.class),
  EVENTS(EventRow.class),
  PORT_READINGS(PortReadingRow.class),
  JOBS(JobRow.class),
  JOB_NODES(JobNodeRow.class),
  JOB_IO(JobIoRow.class),
  NODES(NodeRow.class),
  LINKS(LinkRow.class),
  ROUTES(RouteRow.class),
  SLOWDOWNS(SlowdownRow.class),
  REMEDIES(RemedyRow.class),
  APP_USAGE(AppUsageRow.class);

  private static final ClassValue<Table> BY_ROW_TYPE =
      new ClassValue<>() {
        @Override
        protected Table computeValue(Class<?> type) {
          return Arrays.stream(values()).filter(t -> t.rowType == type).findAny().orElseThrow();
        }
      };

  private final Class<? extends Row> rowType;

  Table(Class<? extends Row> rowType) {
    this.rowType = rowType;
  }

  public static Table of(Row row) {
    return BY_ROW_TYPE.get(row.getClass());
  }

  /** The name in SQL, and of the table's folder in a run. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<Column> columns() {
    return Arrays.stream(rowType.getRecordComponents()).map(Column::of).toList();
  }
}
