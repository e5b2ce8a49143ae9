package weft.source.otf2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.source.Exchanges;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.RowSink;

/** One OTF2 trace. */
final class Trace implements Source {
  private static final Pattern EZTRACE_THREAD = Pattern.compile("P#\\d+T#\\d+");

  /** Takes each event of a location, and may declare it damaged through {@code in}. */
  interface Visitor {
    void visit(Events event, Records in) throws Damage;
  }

  /** What holds for all processes. */
  record Known(
      Archive archive,
      Anchor anchor,
      Definitions definitions,
      Clock clock,
      Regions regions,
      Communicators communicators,
      boolean byEzTrace) {

    /** Visits what can be read of a location's events, and tells whether that was all. */
    boolean events(Definitions.Location location, Doubts doubts, Visitor visitor) {
      String id = Long.toUnsignedString(location.id());
      Optional<InputFile> events = archive.events(location.id());
      if (events.isEmpty()) {
        if (location.events() != 0) {
          doubts.faulty(id + ".evt is missing");
        }
        return location.events() == 0;
      }
      Translation ids = new Translation();
      Optional<InputFile> own = archive.definitions(location.id());
      String reading = id + ".def";
      try {
        if (own.isPresent()) {
          try (Records in = new Records(own.get(), anchor.definitionChunkBytes())) {
            ids.read(in);
          }
        } else if (hasTranslations()) {
          // Without its tables, a location's ids would name other regions and communicators.
          throw new Damage("is missing");
        }
        reading = id + ".evt";
        try (Records in = new Records(events.get(), anchor.eventChunkBytes())) {
          for (Events event = new Events(in, ids, definitions); event.next(); ) {
            visitor.visit(event, in);
          }
        }
        return true;
      } catch (IOException e) {
        doubts.faulty(reading + " " + fault(e));
        return false;
      }
    }

    /** Score-P's locations all have definitions of their own; EZTrace's are empty. */
    private boolean hasTranslations() {
      return !byEzTrace
          && definitions.locations.keySet().stream()
              .limit(2)
              .anyMatch(id -> archive.definitions(id).isPresent());
    }
  }

  private final Known known;
  private final List<TracedProcess> processes;
  private final List<String> warnings = new ArrayList<>();

  Trace(Archive archive) {
    Optional<Anchor> found = archive.anchor().flatMap(Anchor::read);
    Anchor anchor = found.orElse(Anchor.UNKNOWN);
    InputFile file = archive.definitions();
    if (found.isEmpty()) {
      warnings.add(archive.name() + " is missing or damaged; the trace was read without it");
    }
    Definitions definitions = new Definitions();
    String fault = "defines no thread";
    try (Records in = new Records(file, anchor.definitionChunkBytes())) {
      definitions.read(in);
    } catch (IOException e) {
      fault = fault(e);
      warnings.add("%s %s; what it defines after that is unknown".formatted(file.name(), fault));
    }
    if (definitions.locations.isEmpty()) {
      throw new WeftException(
          "%s %s, so no event can be read; copy the trace again".formatted(file.name(), fault));
    }
    if (definitions.clock == null) {
      warnings.add(file.name() + " does not define the clock; its ticks are taken for nanoseconds");
    }
    known =
        new Known(
            archive,
            anchor,
            definitions,
            Objects.requireNonNullElse(definitions.clock, Clock.ASSUMED),
            new Regions(definitions),
            new Communicators(definitions.groups),
            definitions.locations.values().stream()
                .anyMatch(l -> EZTRACE_THREAD.matcher(definitions.text(l.name())).matches()));
    processes = Processes.of(definitions);
  }

  Known known() {
    return known;
  }

  @Override
  public List<InputFile> files() {
    Archive archive = known.archive();
    List<InputFile> files = new ArrayList<>();
    archive.anchor().ifPresent(files::add);
    files.add(archive.definitions());
    for (long location : known.definitions().locations.keySet()) {
      archive.definitions(location).ifPresent(files::add);
      archive.events(location).ifPresent(files::add);
    }
    return files;
  }

  @Override
  public void survey(Exchanges exchanges) {
    List<TracedProcess> ranks = processes.stream().filter(p -> p.rank() != null).toList();
    ranks.stream()
        .filter(rank -> !rank.locations().isEmpty())
        .filter(rank -> known.archive().events(rank.locations().get(0).id()).isPresent())
        .forEach(rank -> exchanges.endpoint(rank.endpoint(), rank.clockName()));
    Outlet outlet = Outlet.surveying(exchanges);
    for (TracedProcess rank : ranks) {
      new ProcessReader(rank, known, LongUnaryOperator.identity(), outlet, new Doubts()).read();
    }
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Doubts doubts = new Doubts();
    doubts.count(Doubts.Kind.UNKNOWN_RECORD, known.definitions().unknownRecords);
    for (TracedProcess process : processes) {
      Rows rows = new Rows(process.endpoint(), sink);
      new ProcessReader(process, known, clocks.of(process.clockName()), rows, doubts).read();
      rows.writeSums();
    }
    known.communicators().write(sink);
    if (!known.byEzTrace()) {
      // Elsewhere, such a call had MPI_PROC_NULL for both peers.
      doubts.forget(Doubts.Kind.SILENT_SENDRECV);
    }
    warnings.forEach(sink::warn);
    doubts.warn(known.archive().name(), sink);
  }

  private static String fault(IOException e) {
    return e instanceof Damage
        ? String.valueOf(e.getMessage())
        : "cannot be read: " + e.getMessage();
  }
}
