package weft.source.ibnet;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.WeftException;
import weft.source.InputFile;
import weft.table.Row;
import weft.table.RowSink;
import weft.units.Dates;

/** Sorts the files of one subnet by the wiring that they show, as before and after a fault. */
final class Moments {
  private static final Pattern GENERATED =
      Pattern.compile("(?m)^# Topology file: generated on (.+)");

  /** The files are read again as sources, which warn. */
  private static final RowSink NOWHERE =
      new RowSink() {
        @Override
        public void add(Row row) {}

        @Override
        public void warn(String message) {}
      };

  private record Moment(Set<String> devices, int links, List<InputFile> files) {
    Optional<Long> generatedNs() {
      return files.stream().flatMap(file -> Moments.generatedNs(file).stream()).max(Long::compare);
    }

    long modifiedS() {
      return files.stream().mapToLong(Moments::modifiedS).max().orElseThrow();
    }
  }

  private Moments() {}

  /**
   * The files of each wiring, the oldest first, with the maps of names and without routing tables.
   * Files that show several subnets stay together, since their LIDs must be judged together.
   */
  static List<List<InputFile>> of(List<InputFile> files) {
    List<InputFile> names = new ArrayList<>();
    List<InputFile> wirings = new ArrayList<>();
    for (InputFile file : files) {
      switch (Content.of(file).orElse(Content.NODE_BLOCKS)) {
        case TABLES -> {}
        case NAMES -> names.add(file);
        default -> wirings.add(file);
      }
    }
    if (wirings.isEmpty()) {
      return List.of(files);
    }
    List<Moment> moments = wirings.size() == 1 ? List.of() : inOrder(wirings);
    boolean oneSubnet =
        moments.stream().noneMatch(m -> Collections.disjoint(m.devices, moments.get(0).devices));
    Stream<List<InputFile>> groups =
        moments.size() > 1 && oneSubnet ? moments.stream().map(Moment::files) : Stream.of(wirings);
    return groups.map(group -> Stream.concat(group.stream(), names.stream()).toList()).toList();
  }

  /** By ibnetdiscover's own dates if all have one. Of the same age, the fuller is the earlier. */
  private static List<Moment> inOrder(List<InputFile> wirings) {
    Map<Set<String>, Moment> moments = new LinkedHashMap<>();
    for (InputFile file : wirings) {
      Snapshot snapshot = InfinibandSource.readWiring(file, new ArrayList<>(), NOWHERE);
      moments.computeIfAbsent(snapshot.fingerprint(), first -> moment(snapshot)).files.add(file);
    }
    boolean dated = moments.values().stream().allMatch(m -> m.generatedNs().isPresent());
    return moments.values().stream()
        .sorted(
            Comparator.<Moment>comparingLong(
                    m -> dated ? m.generatedNs().orElseThrow() : m.modifiedS())
                .thenComparingInt(m -> -m.links))
        .toList();
  }

  private static Moment moment(Snapshot snapshot) {
    Set<String> devices = snapshot.devices().stream().map(Device::key).collect(Collectors.toSet());
    return new Moment(devices, snapshot.links().size(), new ArrayList<>());
  }

  private static Optional<Long> generatedNs(InputFile file) {
    Matcher line = GENERATED.matcher(file.headText());
    try {
      return line.find()
          ? Optional.of(Dates.in(null).nanos(line.group(1).strip()))
          : Optional.empty();
    } catch (IllegalArgumentException noDate) {
      return Optional.empty();
    }
  }

  private static long modifiedS(InputFile file) {
    try {
      return Files.getLastModifiedTime(file.path()).to(TimeUnit.SECONDS);
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
  }
}
