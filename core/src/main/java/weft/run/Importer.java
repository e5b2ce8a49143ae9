package weft.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import weft.Futures;
import weft.merge.Merger;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.recording.RecordingFormat;
import weft.source.strace.StraceFormat;
import weft.source.strace.StracedRecording;
import weft.table.RowSink;

/** Reads raw files into a run. */
public final class Importer {
  /** Its threads do not keep a failed import from ending. */
  private static final Executor HASHER =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "hash");
            thread.setDaemon(true);
            return thread;
          });

  private Importer() {}

  /** A source, and the name of its format. */
  record Found(String format, Source source) {
    /** The same for equal sources. Sizes would not be, where one of them is compressed. */
    List<Integer> beginnings() {
      return source.files().stream().map(file -> Arrays.hashCode(file.head())).sorted().toList();
    }

    List<String> names() {
      return source.files().stream().map(f -> String.valueOf(f.path().getFileName())).toList();
    }
  }

  /**
   * Adds the raw files among {@code inputs} to the run, leaving out sources that it holds already.
   *
   * @return how many sources were added
   */
  public static int add(Inputs inputs, RunWriter run) {
    return add(inputs, run, /* hashAll= */ true);
  }

  /**
   * @param hashAll false for a run that is thrown away, where only a source that may be a copy
   *     needs a hash
   */
  static int add(Inputs inputs, RunWriter run, boolean hashAll) {
    inputs.skippedWarning().ifPresent(run::warn);
    Launch.lostLabelsWarning(inputs).ifPresent(run::warn);
    boolean newRun = !run.holdsSources();
    List<Found> sources = sources(inputs.files());
    Map<List<Integer>, Long> alike =
        sources.stream().collect(Collectors.groupingBy(Found::beginnings, Collectors.counting()));
    int added = 0;
    for (Found found : sources) {
      boolean mayBeCopy = !newRun || alike.getOrDefault(found.beginnings(), 0L) > 1;
      CompletableFuture<String> hash =
          hashAll || mayBeCopy
              ? CompletableFuture.supplyAsync(() -> hash(found.source()), HASHER)
              : CompletableFuture.completedFuture("");
      // A source that cannot be a copy is read while it is hashed.
      if (!mayBeCopy || !run.holds(Futures.await(hash))) {
        run.addSource(found.format(), found.names(), hash, sink -> read(found.source(), sink));
        added++;
      }
    }
    return added;
  }

  static List<Found> sources(Map<SourceFormat, List<InputFile>> byFormat) {
    List<Found> sources = new ArrayList<>();
    List<InputFile> traces = new ArrayList<>();
    byFormat.forEach((format, files) -> traces.addAll(isStrace(format) ? files : List.of()));
    for (var entry : byFormat.entrySet()) {
      SourceFormat format = entry.getKey();
      for (Source source : isStrace(format) ? List.<Source>of() : format.group(entry.getValue())) {
        boolean recorded = format instanceof RecordingFormat;
        sources.add(
            new Found(format.name(), recorded ? StracedRecording.claim(source, traces) : source));
      }
    }
    // The traces that no recording has claimed are executions of their own.
    SourceFormat strace = new StraceFormat();
    strace.group(traces).forEach(source -> sources.add(new Found(strace.name(), source)));
    return sources;
  }

  private static boolean isStrace(SourceFormat format) {
    return format instanceof StraceFormat;
  }

  static void read(Source source, RowSink sink) {
    HostClocks clocks;
    try (Scratch scratch = new Scratch();
        Merger merger = new Merger(scratch.folder())) {
      source.survey(merger);
      clocks = merger.finish(sink);
    }
    source.read(clocks, sink);
  }

  private static String hash(Source source) {
    return Content.hash(source, file -> Content.of(file).sha256());
  }
}
