package weft.archive;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import weft.run.Content;
import weft.source.capture.CaptureFormat;

/** Decides which of the listed files are read, with which others, and in the place of what. */
final class Plan {
  private final Ledger ledger;
  private final Map<String, FileRecord> files = new LinkedHashMap<>();
  private final Set<String> surveyed = new HashSet<>();
  private final Set<String> grown = new HashSet<>();
  private final Map<String, Integer> places = new HashMap<>();
  private final Map<String, Integer> formats = new HashMap<>();
  private final Map<Integer, Boolean> goingOn = new HashMap<>();
  private final List<Company> companies = new ArrayList<>();
  private final List<FileRecord> unread = new ArrayList<>();

  /** There is an answer for each file that the ledger does not show unchanged. */
  Plan(Ledger ledger, List<Listing.Stat> listed, List<SurveyTask.Answer> answers) {
    this.ledger = ledger;
    Map<String, FileRecord> fresh = new HashMap<>();
    for (SurveyTask.Answer answer : answers) {
      fresh.put(answer.file().path(), answer.file());
      if (answer.grown()) {
        grown.add(answer.file().path());
      }
    }
    surveyed.addAll(fresh.keySet());
    for (Listing.Stat stat : listed) {
      FileRecord file =
          Optional.ofNullable(fresh.get(stat.path()))
              .or(() -> ledger.unchanged(stat))
              .orElseThrow();
      files.put(file.path(), file);
      places.put(file.path(), places.size());
      formats.putIfAbsent(file.format(), formats.size());
    }
    Map<String, List<FileRecord>> byCompany = new LinkedHashMap<>();
    for (FileRecord listedFile : files.values()) {
      FileRecord file = unlessOrphaned(listedFile);
      if (file.hasFormat()) {
        byCompany.computeIfAbsent(file.company(), none -> new ArrayList<>()).add(file);
      } else if (surveyed.contains(file.path())) {
        unread.add(file);
      }
    }
    byCompany.values().stream()
        .filter(company -> company.stream().anyMatch(file -> surveyed.contains(file.path())))
        .forEach(this::add);
  }

  List<Company> companies() {
    return companies;
  }

  /** The new and changed files that no task needs to read. */
  List<FileRecord> unread() {
    return unread;
  }

  /**
   * That of {@code weft import}: by format and then by file, as they are met. The traces of strace
   * come last, in the order in which they were read.
   */
  Comparator<SourceRecord> order() {
    return Comparator.<SourceRecord>comparingInt(
            source ->
                isStrace(source) ? Integer.MAX_VALUE : formats.getOrDefault(source.format(), 0))
        .thenComparingInt(source -> isStrace(source) ? 0 : firstPlace(source));
  }

  /** The stored sources of which this one has all files, unchanged or grown. */
  List<SourceRecord> replacedBy(SourceRecord source) {
    return earlier(source.files().keySet()).stream()
        .filter(old -> source.files().keySet().containsAll(old.lastingFiles().keySet()))
        .filter(this::goesOn)
        .toList();
  }

  private static boolean isStrace(SourceRecord source) {
    return source.format().equals("strace");
  }

  private int firstPlace(SourceRecord source) {
    return source.files().keySet().stream()
        .mapToInt(path -> places.getOrDefault(path, Integer.MAX_VALUE))
        .min()
        .orElse(0);
  }

  private void add(List<FileRecord> company) {
    Set<String> redone =
        earlier(company.stream().map(FileRecord::path).filter(grown::contains).toList()).stream()
            .flatMap(old -> old.files().keySet().stream())
            .collect(Collectors.toSet());
    List<FileRecord> read = new ArrayList<>();
    Set<String> known = new HashSet<>();
    for (FileRecord file : company) {
      boolean held = ledger.holds(file.content());
      // Any captures make a source, so those that were read before must not join the new ones.
      if (held && file.format().equals(CaptureFormat.NAME) && !redone.contains(file.path())) {
        unread.add(file);
      } else {
        read.add(file);
        if (held) {
          known.add(file.path());
        }
      }
    }
    if (!read.isEmpty()) {
      companies.add(new Company(read, known));
    }
  }

  /** A grown file cannot be read again if its source could not be, whole. */
  private FileRecord unlessOrphaned(FileRecord file) {
    return grown.contains(file.path())
            && !earlier(List.of(file.path())).stream().allMatch(this::goesOn)
        ? FileRecord.skipped(
            file.stat(),
            file.path()
                + " has grown, but files that were read with it are changed or not among the inputs")
        : file;
  }

  private boolean goesOn(SourceRecord old) {
    return goingOn.computeIfAbsent(
        old.id(),
        id -> {
          Map<String, Content> lasting = old.lastingFiles();
          return lasting.entrySet().stream().allMatch(f -> goesOn(f.getKey(), f.getValue()));
        });
  }

  private boolean goesOn(String path, Content earlier) {
    FileRecord now = files.get(path);
    return now != null && (grown.contains(path) || now.content().equals(earlier));
  }

  private Collection<SourceRecord> earlier(Collection<String> paths) {
    Map<Integer, SourceRecord> byId = new LinkedHashMap<>();
    paths.forEach(path -> ledger.replaceableAt(path).ifPresent(old -> byId.put(old.id(), old)));
    return byId.values();
  }
}
