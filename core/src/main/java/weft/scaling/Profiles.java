package weft.scaling;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import weft.run.Dataset;
import weft.run.Manifest.SourceEntry;

/** The repetitions of a data set, to be written as Extra-P's JSON Lines. */
public final class Profiles {
  private final List<Repetition> repetitions;
  private final String options;
  private final List<String> warnings;

  /** The lines of a whole file, and what Extra-P would have against them. */
  public record Text(Iterable<String> lines, List<String> warnings) {}

  public static Profiles of(Dataset data, Selection selection) {
    return new Profiles(data, selection, source -> true);
  }

  /** Leaves out {@code file} itself, which may well lie in the folder of the runs. */
  public static Profiles forFile(Dataset data, Selection selection, Path file) {
    List<String> name = List.of(String.valueOf(file.getFileName()));
    return new Profiles(data, selection, source -> !source.files().equals(name));
  }

  private Profiles(Dataset data, Selection selection, Predicate<SourceEntry> wanted) {
    Repetitions found = new Repetitions(data, selection, wanted);
    Set<SeriesName> present = new LinkedHashSet<>();
    found.all().forEach(each -> each.readings().forEach(reading -> present.add(reading.name())));
    Set<SeriesName> chosen = Set.copyOf(present.isEmpty() ? present : selection.choose(present));
    repetitions =
        found.all().stream()
            .map(
                each ->
                    new Repetition(
                        each.id(),
                        each.job(),
                        each.readings().stream().filter(r -> chosen.contains(r.name())).toList()))
            .toList();
    options = selection.options();
    List<String> all = new ArrayList<>(found.warnings());
    if (selection.reduce() == Reduce.MAX && chosen.stream().anyMatch(found::isSummed)) {
      all.add("some calls are known only as a sum over ranks; their lines hold the mean");
    }
    warnings = List.copyOf(all);
  }

  /** About runs that were left out, and options that had no effect. */
  public List<String> warnings() {
    return warnings;
  }

  public Text text() {
    Ledger ledger = new Ledger("the output", options);
    List<ProfileLine> lines = new ArrayList<>();
    ledger.add(repetitions, lines::add);
    return new Text(() -> lines.stream().map(ProfileLine::text).iterator(), ledger.warnings());
  }

  List<Repetition> repetitions() {
    return repetitions;
  }

  String options() {
    return options;
  }
}
