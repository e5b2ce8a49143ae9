package weft.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import weft.source.InputFile;

/** Imports the raw files of a data set into temporary runs. */
final class RawImport {
  private RawImport() {}

  /**
   * Gives the runs' folders. There is one, unless all files lie in recordings that have labels:
   * those belong to a run, so each such recording becomes its own.
   */
  static List<Path> into(Path scratch, Inputs inputs, boolean hashed, Consumer<String> warn) {
    CompletableFuture<Void> loading = DuckDb.warmUp().thenRun(ManifestJson::warmUp);
    try {
      List<Inputs> recordings = labelledRecordings(inputs);
      if (recordings.isEmpty()) {
        return List.of(write(scratch, inputs, hashed));
      }
      inputs.skippedWarning().ifPresent(warn);
      List<Path> runs = new ArrayList<>();
      for (Inputs recording : recordings) {
        runs.add(write(scratch.resolve(String.valueOf(runs.size())), recording, true));
      }
      return runs;
    } finally {
      loading.join();
    }
  }

  private static List<Inputs> labelledRecordings(Inputs inputs) {
    if (Launch.lostLabelsWarning(inputs).isEmpty()) {
      return List.of();
    }
    Map<Path, List<Path>> byFolder = new LinkedHashMap<>();
    inputs.files().values().stream()
        .flatMap(List::stream)
        .map(InputFile::path)
        .forEach(
            file ->
                byFolder
                    .computeIfAbsent(file.resolveSibling("."), key -> new ArrayList<>())
                    .add(file));
    List<Inputs> each = byFolder.values().stream().map(Inputs::find).toList();
    return each.stream().allMatch(RawImport::hasLabels) ? each : List.of();
  }

  private static boolean hasLabels(Inputs inputs) {
    return Launch.of(inputs).parameters().keySet().stream()
        .anyMatch(name -> name.startsWith(Launch.LABEL));
  }

  private static Path write(Path parent, Inputs inputs, boolean hashed) {
    Path folder = parent.resolve(inputs.rawName() + ".weft");
    Launch launch = Launch.of(inputs);
    try (RunWriter run = RunWriter.create(folder, launch.command(), launch.parameters(), false)) {
      Importer.add(inputs, run, hashed);
      run.commitForNow();
    }
    return folder;
  }
}
