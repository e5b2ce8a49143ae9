package weft.source.log;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A search by Java's own expressions, to which each byte is a character. */
final class LibrarySearch implements Search {
  private final Effort effort = new Effort();
  private final Matcher matcher;
  private byte[] bytes = new byte[0];

  LibrarySearch(Pattern pattern) {
    matcher = pattern.matcher(new Characters());
  }

  @Override
  public boolean find(byte[] buffer, int from, int to) {
    bytes = buffer;
    effort.earn(to - from);
    try {
      return matcher.region(from, to).find();
    } catch (StackOverflowError tooDeep) {
      throw new Effort.Exhausted();
    }
  }

  @Override
  public int start(int group) {
    return matcher.start(group);
  }

  @Override
  public int end(int group) {
    return matcher.end(group);
  }

  private final class Characters implements CharSequence {
    @Override
    public int length() {
      return bytes.length;
    }

    @Override
    public char charAt(int index) {
      effort.spend(1);
      return (char) (bytes[index] & 0xff);
    }

    @Override
    public String subSequence(int start, int end) {
      return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    }

    @Override
    public String toString() {
      return subSequence(0, length());
    }
  }
}
