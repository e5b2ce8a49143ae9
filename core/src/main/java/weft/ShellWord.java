package weft;

/** For commands that Weft suggests, so that they can be pasted. */
public final class ShellWord {
  private ShellWord() {}

  public static String quoted(String word) {
    return word.matches("[\\w./+=:,@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
