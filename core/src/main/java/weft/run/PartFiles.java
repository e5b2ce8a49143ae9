package weft.run;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** How part files are named and told from other files. */
final class PartFiles {
  // Narrow on purpose: files that match may be deleted, and Spark and Arrow also write "part-*".
  private static final Pattern NAME =
      Pattern.compile("part-(empty|\\d{5,9}-\\d{5,9}-[0-9a-f]{8})\\.parquet");
  private static final int PARQUET_MAGIC = 0x50415231;
  private static final int SCHEMA_BYTES = 2048;

  /** Stands in an empty table, so that other tools find its columns. */
  static final String PLACEHOLDER = "part-empty.parquet";

  private PartFiles() {}

  /** A name that no other write uses, and that sorts by source and then by index. */
  static String newName(int sourceId, int index) {
    return String.format(
        Locale.ROOT, "part-%05d-%05d-%.8s.parquet", sourceId, index, UUID.randomUUID());
  }

  /** A new name that sorts where this one does. */
  static String successor(Path part) {
    String[] fields = String.valueOf(part.getFileName()).split("-", -1);
    return newName(Integer.parseInt(fields[1]), Integer.parseInt(fields[2]));
  }

  /** The source of a part that was just read. Parts that were merged hold several. */
  static int sourceOf(Path part) {
    return Integer.parseInt(String.valueOf(part.getFileName()).split("-", -1)[1]);
  }

  static boolean isPart(String name) {
    return NAME.matcher(name).matches();
  }

  /** A footer opens with the schema, in which each name follows a byte that gives its length. */
  static boolean hasColumns(Path part, List<String> names) {
    try (RandomAccessFile file = new RandomAccessFile(part.toFile(), "r")) {
      long footerEnd = file.length() - 2 * Integer.BYTES;
      file.seek(footerEnd);
      long footerBytes = Integer.toUnsignedLong(Integer.reverseBytes(file.readInt()));
      byte[] start = new byte[(int) Math.min(footerBytes, SCHEMA_BYTES)];
      file.seek(footerEnd - footerBytes);
      file.readFully(start);
      String schema = new String(start, StandardCharsets.ISO_8859_1);
      return names.stream().allMatch(name -> schema.contains((char) name.length() + name));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Whether the file can be read and ends as Parquet does, which one that was cut off does not. */
  static boolean isWhole(Path part) {
    // Opening a named pipe would block.
    if (!Files.isRegularFile(part)) {
      return false;
    }
    try (RandomAccessFile file = new RandomAccessFile(part.toFile(), "r")) {
      file.seek(file.length() - Integer.BYTES);
      return file.readInt() == PARQUET_MAGIC;
    } catch (IOException unreadable) {
      return false;
    }
  }
}
