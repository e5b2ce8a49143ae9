package weft.source;

import java.util.regex.Pattern;

/** Text that was kept from a terminal has colour codes, and from a web page no-break spaces. */
public final class Pasted {
  private static final Pattern COLOUR_CODE = Pattern.compile("\\e\\[[0-9;]{0,20}[mK]");

  private Pasted() {}

  /** As the tool would have written it to a file. */
  public static String plain(CharSequence text) {
    String spaced = text.toString().replace('\u00a0', ' ');
    return spaced.indexOf('\033') < 0 ? spaced : COLOUR_CODE.matcher(spaced).replaceAll("");
  }
}
