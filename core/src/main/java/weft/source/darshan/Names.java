package weft.source.darshan;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;

/** The paths behind record ids. */
final class Names {
  private static final int MAX_PATH_BYTES = 1 << 14;

  /** Room for about two million usual paths. */
  private static final long MAX_HEAP_BYTES = 256L << 20;

  private static final int ENTRY_BYTES = 64;
  private static final int FORMAT_WITH_LENGTHS = 300;

  private final Long2ObjectMap<String> byId = new Long2ObjectOpenHashMap<>();
  private long heapBytes;

  /** Throws where the names stop making sense, and keeps those before. */
  void read(Fields in, int format) throws IOException {
    while (in.remaining() > 0) {
      long id = in.next(Long.BYTES).getLong();
      String name = format == FORMAT_WITH_LENGTHS ? counted(in) : in.terminatedText(MAX_PATH_BYTES);
      if (byId.putIfAbsent(id, name) == null) {
        heapBytes += ENTRY_BYTES + name.length();
      }
      if (heapBytes > MAX_HEAP_BYTES) {
        throw new IOException("too many names");
      }
    }
  }

  int count() {
    return byId.size();
  }

  /** A record without a name goes by its id, as darshan-parser prints it. */
  String of(long id) {
    String name = byId.get(id);
    return name != null ? name : "<record " + Long.toUnsignedString(id) + ">";
  }

  private static String counted(Fields in) throws IOException {
    int length = in.next(Integer.BYTES).getInt();
    if (length < 0 || length > MAX_PATH_BYTES) {
      throw new IOException("not the length of a path");
    }
    return in.text(length);
  }
}
