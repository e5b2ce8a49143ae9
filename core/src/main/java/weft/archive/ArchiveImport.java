package weft.archive;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.run.ArchiveFolder;
import weft.run.ArchiveManifest;
import weft.run.ArchiveWriter;
import weft.run.DaySort;
import weft.run.DayWrite;
import weft.source.LogHints;
import weft.units.Human;

/**
 * Adds raw files to an archive. Tasks survey the files that are new, read them, and write each day.
 * In between, this process gives the sources their ids, in the order of {@code weft import}.
 */
public final class ArchiveImport {
  /** Bounds this process's memory, and what is lost if a batch job runs out of time. */
  private static final int FILES_PER_COMMIT = 50_000;

  private static final int SHOWN = 30;

  /** Every file is read as {@code format}, if one is given. */
  public record Request(List<Path> inputs, Path archive, @Nullable String format, LogHints hints) {
    /** Fails for what is wrong whatever the files hold, and takes no time. */
    public void check() {
      inputs.forEach(Listing::absolute);
      ReadOptions.of(format, hints).readers();
      ArchiveFolder.checkWritable(archive);
      if (ArchiveManifest.isIn(archive)) {
        ArchiveManifest.read(archive);
      }
    }
  }

  /**
   * How many sources were added, how many stored ones gave way, and how many files were skipped.
   */
  public record Outcome(int added, int replaced, int skipped) {}

  private record Unplaced(ReadTask.Found found, List<DaySort.Piece> pieces) {}

  private final ReadOptions options;
  private final ArchiveWriter writer;
  private final Ledger ledger;
  private final Cluster cluster;
  private final Consumer<List<String>> warnings;
  private final List<String> problems = new ArrayList<>();
  private int added;
  private int replaced;
  private int skipped;

  private ArchiveImport(
      Request request, ArchiveWriter writer, Cluster cluster, Consumer<List<String>> warnings) {
    this.options = ReadOptions.of(request.format, request.hints);
    this.writer = writer;
    this.ledger = Ledger.of(request.archive, writer.manifest());
    this.cluster = cluster;
    this.warnings = warnings;
  }

  /** {@code warnings} gets those of the readers before each commit, which it stops by failing. */
  public static Outcome run(Request request, Cluster cluster, Consumer<List<String>> warnings) {
    return run(request, cluster, warnings, FILES_PER_COMMIT);
  }

  static Outcome run(
      Request request, Cluster cluster, Consumer<List<String>> warnings, int filesPerCommit) {
    request.check();
    try (ArchiveWriter writer = ArchiveWriter.open(request.archive)) {
      Listing listing = Listing.of(request.inputs, request.archive);
      return new ArchiveImport(request, writer, cluster, warnings).run(listing, filesPerCommit);
    }
  }

  private Outcome run(Listing listing, int filesPerCommit) {
    List<Listing.Stat> files =
        listing.files().stream().filter(file -> !options.names(file.path())).toList();
    List<SurveyTask.Answer> answers = survey(files);
    boolean changed = ledger.forgetRemoved() || !answers.isEmpty() || !listing.refused().isEmpty();
    Plan plan = new Plan(ledger, files, answers);
    listing.refused().forEach(this::note);
    plan.unread().forEach(this::note);
    List<List<Company>> commits =
        Batches.of(plan.companies(), company -> company.files().size(), filesPerCommit);
    for (List<Company> companies : commits) {
      commit(plan, companies);
    }
    if (commits.isEmpty() && changed) {
      commit(plan, List.of());
    }
    if (writer.manifest().sources() == 0) {
      throw new WeftException("the inputs hold no file that Weft can read");
    }
    return new Outcome(added, replaced, skipped);
  }

  private List<SurveyTask.Answer> survey(List<Listing.Stat> files) {
    List<SurveyTask.Question> questions =
        files.stream()
            .filter(file -> ledger.unchanged(file).isEmpty())
            .map(this::question)
            .toList();
    List<SurveyTask> tasks =
        Batches.forTasks(questions, question -> Batches.FILE_BYTES + question.stat().size())
            .stream()
            .map(batch -> new SurveyTask(batch, options, staging()))
            .toList();
    return cluster.run("looking at " + Human.count(questions.size(), "file"), tasks).stream()
        .flatMap(List::stream)
        .toList();
  }

  private SurveyTask.Question question(Listing.Stat file) {
    return new SurveyTask.Question(
        file,
        ledger.replaceableAt(file.path()).map(old -> old.files().get(file.path())).orElse(null));
  }

  private List<Unplaced> read(List<Company> companies) {
    List<ReadTask> tasks =
        Batches.forTasks(companies, Company::cost).stream()
            .map(batch -> new ReadTask(batch, options, writer.manifest().name(), staging()))
            .toList();
    List<FileRecord> files = companies.stream().flatMap(c -> c.files().stream()).toList();
    files.forEach(this::note);
    List<Unplaced> sources = new ArrayList<>();
    for (ReadTask.Result result :
        cluster.run("reading " + Human.count(files.size(), "file"), tasks)) {
      result.skipped().forEach(this::note);
      Map<Integer, List<DaySort.Piece>> pieces =
          result.pieces().stream().collect(Collectors.groupingBy(DaySort.Piece::source));
      for (ReadTask.Found found : result.sources()) {
        sources.add(new Unplaced(found, pieces.getOrDefault(found.source().id(), List.of())));
      }
    }
    return sources;
  }

  private void commit(Plan plan, List<Company> companies) {
    List<Unplaced> sources = read(companies);
    sources.sort(Comparator.comparing(unplaced -> unplaced.found.source(), plan.order()));
    int endpoints = writer.manifest().endpointIds();
    int communicators = writer.manifest().communicatorIds();
    List<DayWrite.Input> rows = new ArrayList<>();
    List<Integer> gone = new ArrayList<>();
    Set<String> ofReaders = new LinkedHashSet<>();
    for (Unplaced unplaced : sources) {
      SourceRecord source = unplaced.found.source().withId(ledger.sourceCount());
      if (!ledger.holds(source)) {
        plan.replacedBy(source).forEach(old -> gone.add(old.id()));
        ledger.add(source);
        ofReaders.addAll(source.warnings());
        for (DaySort.Piece piece : unplaced.pieces) {
          rows.add(new DayWrite.Input(piece, source.id(), endpoints, communicators));
        }
        endpoints = moreIds(endpoints, unplaced.found.endpointIds());
        communicators = moreIds(communicators, unplaced.found.communicatorIds());
        added++;
      }
    }
    report(List.copyOf(ofReaders));
    // An import that reads nothing at all starts no archive.
    if (ledger.sourceCount() > 0) {
      Path file = writer.staging().resolve("ledger");
      ledger.write(file);
      ArchiveWriter.Addition addition =
          new ArchiveWriter.Addition(
              rows,
              gone,
              ledger.sourceCount(),
              endpoints,
              communicators,
              List.copyOf(ofReaders),
              file,
              ledger.problems());
      writer.commit(addition, this::write, warnings);
      replaced += gone.size();
    }
  }

  private List<DayWrite.Written> write(List<DayWrite> days) {
    List<WriteTask> tasks =
        Batches.forTasks(days, WriteTask::cost).stream()
            .map(batch -> new WriteTask(batch, staging()))
            .toList();
    long count = days.stream().map(DayWrite::day).distinct().count();
    return cluster.run("writing " + Human.count(count, "day"), tasks).stream()
        .flatMap(List::stream)
        .toList();
  }

  private void note(FileRecord file) {
    ledger.note(file);
    if (file.hasProblem()) {
      problems.add("skipped: " + file.problem());
      skipped++;
    }
  }

  private void report(List<String> ofReaders) {
    List<String> shown =
        new ArrayList<>(first(problems, "skipped file", ArchiveManifest.SKIPPED_FILE));
    shown.addAll(first(ofReaders, "warning", "ledger"));
    problems.clear();
    warnings.accept(shown);
  }

  private static List<String> first(List<String> lines, String noun, String list) {
    if (lines.size() <= SHOWN) {
      return lines;
    }
    List<String> shown = new ArrayList<>(lines.subList(0, SHOWN));
    shown.add(
        "%s not shown; the archive's %s has all"
            .formatted(Human.count(lines.size() - SHOWN, "more " + noun), list));
    return shown;
  }

  private static int moreIds(int used, int more) {
    if (used > Integer.MAX_VALUE - more) {
      throw new WeftException(
          "an archive holds at most 2 billion processes, and as many communicators; start another");
    }
    return used + more;
  }

  private String staging() {
    return writer.staging().toString();
  }
}
