package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds the file that a call is about. Pipes, sockets and the like have none. */
final class FileNames {
  /** PATH_MAX, with every byte as an escape. */
  private static final int LONGEST_PATH = 4 * 4096;

  private final Memo<String> texts = new Memo<>(FileNames::unescaped);
  private final Cursor text = new Cursor();

  /** Sets the call's file, and its descriptor if it has one. */
  void read(Cursor arguments, Descriptors descriptors, Call call) {
    text.reset(arguments.bytes, arguments.at, arguments.end);
    call.file =
        switch (call.syscall.target()) {
          case NONE -> null;
          case DESCRIPTOR -> descriptor(descriptors, call);
          case THIRD_DESCRIPTOR -> {
            String unused = descriptor(descriptors, call);
            text.skipPast(',');
            text.skipPast(',');
            text.skipBlanks();
            yield descriptor(descriptors, call);
          }
          case PATH -> pathIn(descriptors.folder);
          case FOLDER_AND_PATH -> pathIn(folder(descriptors, call));
        };
  }

  /** The path that -y puts after a descriptor, if {@code at} is before one. */
  @Nullable String annotation(Cursor at) {
    if (!at.take('<')) {
      return null;
    }
    int first = at.at;
    int close = Bytes.indexOf(at.bytes, first, at.end, '>');
    boolean isPath = at.sees('/') || at.sees("\\x2f");
    at.at = Math.min(close + 1, at.end);
    // -yy adds a device's numbers.
    int last = at.sees('>') ? Bytes.indexOf(at.bytes, first, close, '<') : close;
    return isPath && close < at.end && last - first <= LONGEST_PATH
        ? texts.get(at.bytes, first, last)
        : null;
  }

  private @Nullable String descriptor(Descriptors descriptors, Call call) {
    call.descriptor = text.number();
    if (text.sees('<')) {
      return annotation(text);
    }
    return call.descriptor == ABSENT ? null : descriptors.fileOf(call.descriptor);
  }

  private @Nullable String folder(Descriptors descriptors, Call call) {
    String folder;
    if (text.take("AT_FDCWD")) {
      descriptors.folder = text.sees('<') ? annotation(text) : descriptors.folder;
      folder = descriptors.folder;
    } else {
      folder = descriptor(descriptors, call);
    }
    text.skipPast(',');
    text.skipBlanks();
    return folder;
  }

  /** With no path, a call is about the descriptor itself. */
  private @Nullable String pathIn(@Nullable String folder) {
    if (!text.take('"')) {
      return text.sees("NULL") ? folder : null;
    }
    int close = Bytes.closingQuote(text.bytes, text.at, text.end);
    if (close == text.end || close - text.at > LONGEST_PATH) {
      return null;
    }
    String path = texts.get(text.bytes, text.at, close);
    if (path.isEmpty()) {
      return folder;
    }
    String whole = folder == null || path.startsWith("/") ? path : folder + "/" + path;
    boolean plain = !whole.contains("./") && !whole.contains("//") && !whole.endsWith("/.");
    String tidy =
        plain || whole.contains("\\") ? null : FilenameUtils.normalizeNoEndSeparator(whole);
    return whole.length() > LONGEST_PATH ? null : tidy == null || tidy.isEmpty() ? whole : tidy;
  }

  private static String unescaped(byte[] escaped) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(escaped.length);
    for (int at = 0; at < escaped.length; ) {
      int value = escaped[at++];
      if (value == '\\' && at < escaped.length) {
        int radix = escaped[at] == 'x' ? 16 : 8;
        int first = radix == 16 ? ++at : at;
        int limit = Math.min(first + (radix == 16 ? 2 : 3), escaped.length);
        for (value = 0; at < limit && Character.digit(escaped[at], radix) >= 0; at++) {
          value = value * radix + Character.digit(escaped[at], radix);
        }
        if (at == first && at < escaped.length) {
          int control = "tnvfr".indexOf(escaped[at]);
          value = control < 0 ? escaped[at] : '\t' + control;
          at++;
        }
      }
      out.write(value == 0 ? '?' : value);
    }
    return out.toString(StandardCharsets.UTF_8);
  }
}
