package weft.monitor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import weft.WeftException;

/** Finds the runs in some folders, again and again, and gives each a name that stays its own. */
final class RunFinder {
  /** Deep enough for folders of sweeps, without crawling all of a home folder. */
  private static final int MAX_DEPTH = 3;

  // A search that takes longer than the first is repeated only so that it takes a tenth of the
  // time.
  private static final long QUICK_SEARCH_NS = 500_000_000;
  private static final int PAUSE_PER_SEARCH = 10;

  private final List<Path> roots;
  private final Path here = Path.of("").toAbsolutePath();
  private final Map<Path, String> names = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private long nextSearchNs = System.nanoTime();

  RunFinder(List<Path> paths) {
    for (Path path : paths) {
      if (Files.exists(path) && !Files.isDirectory(path)) {
        throw new WeftException(path + " is a file; name a run, or a folder that will hold runs");
      }
    }
    roots = paths.stream().map(path -> RunFiles.owner(path.toAbsolutePath().normalize())).toList();
  }

  /** Names by real path. A run stays one while its folder exists, whatever is in it just now. */
  Map<Path, String> find() {
    names.keySet().removeIf(place -> RunFiles.locate(place).isEmpty());
    taken.retainAll(new HashSet<>(names.values()));
    long startNs = System.nanoTime();
    if (startNs - nextSearchNs >= 0) {
      roots.forEach(root -> search(root, root, 0));
      long tookNs = System.nanoTime() - startNs;
      nextSearchNs = startNs + (tookNs > QUICK_SEARCH_NS ? tookNs * PAUSE_PER_SEARCH : 0);
    }
    return new LinkedHashMap<>(names);
  }

  private void search(Path root, Path folder, int depth) {
    Path real;
    try {
      real = folder.toRealPath();
    } catch (IOException notThereYet) {
      return;
    }
    // A run whose job began since its folder was looked at is found by its raw folder.
    Path place = RunFiles.placeOf(RunFiles.owner(real));
    if (names.containsKey(place)) {
      return;
    }
    if (new RunFiles(real).isRun()) {
      names.put(place, name(root, RunFiles.placeOf(RunFiles.owner(folder))));
    } else if (depth < MAX_DEPTH) {
      Stream.concat(RunFiles.drafts(folder), RunFiles.entries(folder))
          .filter(Files::isDirectory)
          .forEach(child -> search(root, child, depth + 1));
    }
  }

  /** Its path from the root's own name on, or from the current folder; in full if that is taken. */
  private String name(Path root, Path folder) {
    Path base = root.equals(here) && !folder.equals(here) ? here : root.resolve("..").normalize();
    String name = base.relativize(folder).toString().replaceFirst("(?<=.)\\.weft$", "");
    String unique = taken.contains(name) ? folder.toString() : name;
    taken.add(unique);
    return unique;
  }
}
