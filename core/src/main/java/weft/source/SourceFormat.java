package weft.source;

import java.util.List;

/** A kind of input, told by its content. */
public interface SourceFormat {
  /** What {@code --as} calls it. */
  String name();

  boolean recognizes(InputFile file);

  /** Sorts files of this format into sources: the sets that belong together. */
  List<Source> group(List<InputFile> files);

  /** The same format, for a run that is thrown away after questions that need no more. */
  default SourceFormat limitedTo(Detail detail) {
    return this;
  }
}
