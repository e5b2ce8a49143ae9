package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.run.Dataset;
import weft.tally.FileIo;
import weft.units.Human;

/** I/O by file, over time and by size, and what I/O benchmarks measured. */
final class FilesSection implements Section {
  /** The page lists this many files by time, and as many by bytes. */
  private static final int MAX_FILES = 100;

  record Io(
      int fileCount,
      List<FileIo> files,
      IoRates rates,
      List<RequestSizes> sizes,
      List<Bandwidth> bandwidths) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    List<FileIo> files = FileIo.of(data);
    List<Bandwidth> bandwidths = Bandwidth.of(data);
    if (files.isEmpty() && bandwidths.isEmpty()) {
      return Optional.empty();
    }
    List<FileIo> largest =
        files.stream()
            .sorted(Comparator.comparingLong(FilesSection::bytes).reversed())
            .limit(MAX_FILES)
            .toList();
    Set<FileIo> listed =
        Stream.concat(files.stream().limit(MAX_FILES), largest.stream())
            .collect(Collectors.toSet());
    List<RequestSizes> sizes = RequestSizes.of(data);
    List<Finding> findings = new ArrayList<>();
    if (!files.isEmpty()) {
      findings.add(finding(files));
    }
    RequestSizes.finding(sizes).ifPresent(findings::add);
    Bandwidth.finding(bandwidths).ifPresent(findings::add);
    Io io =
        new Io(
            files.size(),
            files.stream().filter(listed::contains).toList(),
            IoRates.of(data, bins),
            sizes,
            bandwidths);
    return Optional.of(new Content("files", "File I/O", findings, io));
  }

  private static Finding finding(List<FileIo> files) {
    long timeNs = sum(files, FilesSection::timeNs);
    String amounts = amounts(sum(files, FileIo::bytesRead), sum(files, FileIo::bytesWritten));
    String took =
        timeNs > 0 ? ", in calls that took " + Finding.seconds((double) timeNs) + " in all" : "";
    FileIo top = files.get(0);
    if (files.size() == 1) {
      return Finding.note(
          "The job used one file, ", code(top.file()), ", with " + amounts + took + ".");
    }
    String share =
        timeNs > 0 ? Human.share(timeNs(top) / (double) timeNs) + " of that time, with " : "";
    return Finding.note(
        "The job used %s, with %s%s. The heaviest was "
            .formatted(Human.count(files.size(), "file"), amounts, took),
        code(top.file()),
        ": %s%s in %s."
            .formatted(
                share,
                amounts(top.bytesRead(), top.bytesWritten()),
                Human.count(top.calls(), "call")));
  }

  private static String amounts(long read, long written) {
    String reading = Human.bytes((double) read) + " read";
    String writing = Human.bytes((double) written) + " written";
    if (read > 0 && written > 0) {
      return reading + " and " + writing;
    }
    return read > 0 ? reading : written > 0 ? writing : "no bytes read or written";
  }

  private static long sum(List<FileIo> files, ToLongFunction<FileIo> amount) {
    return files.stream().mapToLong(amount).sum();
  }

  private static long bytes(FileIo file) {
    return file.bytesRead() + file.bytesWritten();
  }

  private static long timeNs(FileIo file) {
    return Objects.requireNonNullElse(file.timeNs(), 0L);
  }
}
