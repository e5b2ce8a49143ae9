package weft.source.log;

import java.util.ArrayList;
import java.util.List;
import weft.source.LogHints;
import weft.source.SourceFormat;

/** The formats of this package, in the order in which they are tried. */
public final class LogFormats {
  private LogFormats() {}

  public static List<SourceFormat> with(LogHints hints) {
    Library library = new Library(hints);
    List<SourceFormat> formats = new ArrayList<>();
    for (BuiltIn builtIn : BuiltIn.values()) {
      formats.add(new LogFormat(builtIn, library, hints));
    }
    formats.add(new LogFormat(null, library, hints));
    return formats;
  }
}
