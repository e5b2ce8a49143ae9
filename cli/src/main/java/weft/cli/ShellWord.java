package weft.cli;

/** For commands that Weft suggests, so that they can be pasted. */
final class ShellWord {
  private ShellWord() {}

  static String quoted(String word) {
    return word.matches("[\\w./+=:,@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
