package weft.source.otf2;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import weft.table.Api;
import weft.table.CounterRow;
import weft.table.EndpointRow;

/** One pass over the events of one process, location by location. */
final class ProcessReader {
  private static final int MEASUREMENT_OFF = 2;
  private static final Region UNDEFINED = new Region(Api.REGION, "(undefined)");

  /** The calls that events stand for in a trace without MPI's regions. */
  private static final Map<EventType, String> IMPLIED =
      Map.of(
          EventType.MPI_SEND, "MPI_Send",
          EventType.MPI_RECV, "MPI_Recv",
          EventType.MPI_ISEND, "MPI_Isend",
          EventType.MPI_IRECV_REQUEST, "MPI_Irecv",
          EventType.MPI_IRECV, "MPI_Wait",
          EventType.MPI_ISEND_COMPLETE, "MPI_Wait",
          EventType.MPI_REQUEST_CANCELLED, "MPI_Wait",
          EventType.NON_BLOCKING_COLLECTIVE_COMPLETE, "MPI_Wait",
          EventType.NON_BLOCKING_COLLECTIVE_REQUEST, "(collective)",
          EventType.MPI_COLLECTIVE_END, "(collective)");

  private final TracedProcess process;
  private final Trace.Known known;
  private final LongUnaryOperator alignment;
  private final Outlet outlet;
  private final Doubts doubts;
  private final CallStack stack;
  private final Traffic traffic;
  private final FileCalls files;
  private final Int2ObjectMap<List<String>> metricNames = new Int2ObjectOpenHashMap<>();
  private @Nullable String program;
  private @Nullable Integer pid;
  private @Nullable Region stoppedIn;
  private boolean whole = true;
  private long startNs = Long.MAX_VALUE;
  private long endNs = Long.MIN_VALUE;
  private long nowNs;
  private @Nullable Long offSinceNs;

  ProcessReader(
      TracedProcess process,
      Trace.Known known,
      LongUnaryOperator alignment,
      Outlet outlet,
      Doubts doubts) {
    this.process = process;
    this.known = known;
    this.alignment = alignment;
    this.outlet = outlet;
    this.doubts = doubts;
    program = process.program();
    stack = new CallStack(outlet, doubts);
    traffic = new Traffic(process.endpoint(), known, outlet, doubts);
    files = new FileCalls(known.definitions(), stack, new Requests(outlet, doubts));
  }

  void read() {
    for (Definitions.Location location : process.locations()) {
      nowNs = Long.MIN_VALUE;
      offSinceNs = null;
      whole &= known.events(location, doubts, (events, in) -> accept(location, events, in));
      if (!Processes.isSampler(location)) {
        Region last = stack.endThread(nowNs);
        stoppedIn = stoppedIn == null ? last : stoppedIn;
      }
    }
    traffic.finish();
    files.finish();
    if (process.endpoint() != TracedProcess.NO_ENDPOINT) {
      boolean seen = startNs <= endNs;
      doubts.ran(seen ? endNs - startNs : 0);
      boolean finished = whole && (stoppedIn == null || !stoppedIn.isMpi());
      outlet.row(
          new EndpointRow(
              process.endpoint(),
              process.rank() == null ? null : "1",
              process.rank(),
              seen ? process.host() : null,
              null,
              pid,
              program,
              seen ? startNs : null,
              seen ? endNs : null,
              seen ? finished : null,
              finished || stoppedIn == null ? null : stoppedIn.name()));
    }
  }

  private void accept(Definitions.Location location, Events event, Records in) throws Damage {
    in.require(known.clock().isPlausible(event.tick) && stack.depth() < CallStack.MAX_DEPTH);
    nowNs = Math.max(nowNs, alignment.applyAsLong(known.clock().nanoseconds(event.tick)));
    if (event.type == EventType.METRIC) {
      metric(location, event);
    }
    if (Processes.isSampler(location)) {
      return;
    }
    startNs = Math.min(startNs, nowNs);
    endNs = Math.max(endNs, nowNs);
    Regions regions = known.regions();
    Call top = stack.top();
    switch (event.type) {
      case ENTER -> {
        Call call = stack.enter(defined(regions.of(event.subject)), nowNs);
        if (call.region.api() != Api.REGION || event.sourceLine != Definitions.UNDEFINED) {
          call.site = regions.site(top == null ? null : top.region, event.sourceLine);
        }
      }
      case CALLING_CONTEXT_ENTER ->
          stack.enter(defined(regions.ofContext(event.subject)), nowNs).site =
              regions.siteOfContext(event.subject);
      case LEAVE -> stack.leave(defined(regions.of(event.subject)), nowNs);
      case CALLING_CONTEXT_LEAVE -> stack.leave(defined(regions.ofContext(event.subject)), nowNs);
      case MPI_COLLECTIVE_BEGIN -> {
        if (top != null && top.region.isMpi()) {
          top.collective = true;
        }
      }
      case RMA_COLLECTIVE_END, RMA_PUT, RMA_GET, RMA_ATOMIC -> {
        // Outside MPI, these are copies to and from accelerators.
        if (top != null && top.region.isMpi()) {
          traffic.accept(event, top);
        }
      }
      case IO_CREATE_HANDLE,
          IO_DESTROY_HANDLE,
          IO_SEEK,
          IO_DELETE_FILE,
          IO_OPERATION_BEGIN,
          IO_OPERATION_ISSUED,
          IO_OPERATION_COMPLETE,
          IO_OPERATION_CANCELLED ->
          files.accept(event, nowNs);
      case PROGRAM_BEGIN -> {
        String path = known.definitions().text(event.subject);
        program = path.isEmpty() ? program : Regions.baseName(path);
        pid = event.pid > 0 ? Integer.valueOf((int) event.pid) : pid;
      }
      case BUFFER_FLUSH -> doubts.count(Doubts.Kind.FLUSH);
      case MEASUREMENT_ON_OFF -> {
        if (offSinceNs != null) {
          doubts.unmeasured(nowNs - offSinceNs);
        }
        offSinceNs = event.operation == MEASUREMENT_OFF ? nowNs : null;
      }
      case UNKNOWN -> doubts.count(Doubts.Kind.UNKNOWN_RECORD);
      case METRIC, PROGRAM_END, OTHER -> {}
      default -> communicate(event, top);
    }
  }

  private void communicate(Events event, @Nullable Call top) {
    if (top != null && top.region.isMpi()) {
      traffic.accept(event, top);
    } else {
      String name = Objects.requireNonNull(IMPLIED.get(event.type));
      traffic.accept(event, stack.enter(new Region(Api.MPI, name), nowNs));
      stack.pop(nowNs);
    }
  }

  private Region defined(@Nullable Region region) {
    if (region == null) {
      doubts.count(Doubts.Kind.UNDEFINED_REGION);
    }
    return region == null ? UNDEFINED : region;
  }

  private void metric(Definitions.Location location, Events event) {
    List<String> names =
        metricNames.computeIfAbsent(event.subject, (int id) -> known.definitions().metricNames(id));
    String device =
        Processes.isSampler(location)
            ? known.definitions().text(location.name())
            : process.label() + (stack.thread() == 0 ? "" : "." + stack.thread());
    for (int i = 0; i < Math.min(names.size(), event.valueCount); i++) {
      outlet.row(new CounterRow(process.clockName(), device, names.get(i), nowNs, event.values[i]));
    }
  }
}
