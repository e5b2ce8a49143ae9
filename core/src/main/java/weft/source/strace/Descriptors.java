package weft.source.strace;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A process's open files and working folder, for traces made without -y. */
final class Descriptors {
  /** Bounds what a trace with no {@code close} in it can make this hold. */
  private static final long LARGEST = 1 << 16;

  private record Open(String file, boolean closesOnExec) {}

  private final Map<Long, Open> open = new HashMap<>();

  @Nullable String folder;

  Descriptors copy() {
    Descriptors copy = new Descriptors();
    copy.open.putAll(open);
    copy.folder = folder;
    return copy;
  }

  @Nullable String fileOf(long descriptor) {
    Open found = open.get(descriptor);
    return found == null ? null : found.file();
  }

  void set(long descriptor, @Nullable String file, boolean closesOnExec) {
    if (file == null) {
      close(descriptor);
    } else if (descriptor <= LARGEST) {
      open.put(descriptor, new Open(file, closesOnExec));
    }
  }

  void close(long descriptor) {
    open.remove(descriptor);
  }

  void closeRange(long first, long last) {
    open.keySet().removeIf(descriptor -> descriptor >= first && descriptor <= last);
  }

  void exec() {
    open.values().removeIf(Open::closesOnExec);
  }
}
