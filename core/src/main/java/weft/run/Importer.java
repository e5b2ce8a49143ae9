package weft.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import weft.WeftException;
import weft.merge.Merger;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.RowSink;

/** Reads raw files into a run. */
public final class Importer {
  private Importer() {}

  /**
   * Adds the raw files among {@code inputs} to the run, leaving out sources that it holds already.
   *
   * @return how many sources were added
   */
  public static int add(Inputs inputs, RunWriter run) {
    return add(inputs, run, true);
  }

  /** For a run that is thrown away, whose only source is not worth a pass to hash it. */
  static void addForNow(Inputs inputs, RunWriter run) {
    add(inputs, run, false);
  }

  private static int add(Inputs inputs, RunWriter run, boolean kept) {
    inputs.skippedWarning().ifPresent(run::warn);
    int added = 0;
    for (var entry : inputs.files().entrySet()) {
      SourceFormat format = entry.getKey();
      List<Source> sources = format.group(entry.getValue());
      for (Source source : sources) {
        String hash = kept || sources.size() > 1 ? hash(source.files()) : "lone " + format.name();
        if (!run.holds(hash)) {
          List<String> names =
              source.files().stream().map(f -> String.valueOf(f.path().getFileName())).toList();
          run.addSource(format.name(), names, hash, sink -> read(source, sink));
          added++;
        }
      }
    }
    return added;
  }

  private static void read(Source source, RowSink sink) {
    HostClocks clocks;
    try (Scratch scratch = new Scratch();
        Merger merger = new Merger(scratch.folder())) {
      source.survey(merger);
      clocks = merger.finish(sink);
    }
    source.read(clocks, sink);
  }

  /** The same for the same content, whatever the files' names, order and compression. */
  private static String hash(List<InputFile> files) {
    MessageDigest all = sha256();
    files.stream()
        .map(Importer::hash)
        .sorted()
        .forEach(hash -> all.update(hash.getBytes(StandardCharsets.US_ASCII)));
    return HexFormat.of().formatHex(all.digest());
  }

  private static String hash(InputFile file) {
    MessageDigest digest = sha256();
    try (InputStream in = new DigestInputStream(file.open(), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A compressed file that is cut off is known by its readable part; its reader warns.
      if (!Files.isReadable(file.path())) {
        throw WeftException.cannot("read", file.path(), e);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java runtime has SHA-256", e);
    }
  }
}
