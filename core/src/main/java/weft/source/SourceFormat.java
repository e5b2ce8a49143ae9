package weft.source;

import java.util.List;
import java.util.Optional;

/** A kind of input, told by its content. */
public interface SourceFormat {
  /** What {@code --as} calls it. */
  String name();

  boolean recognizes(InputFile file);

  /**
   * Whether a longer start of a file's text shows this format, as a job's output does below the
   * batch system's banner. Asked only if no format recognizes the file, since a trace of a program
   * may quote that program's output.
   */
  default boolean appearsIn(String start) {
    return false;
  }

  /** For a file that no format recognizes: a message, naming it, if it comes close to this one. */
  default Optional<String> nearMiss(InputFile file) {
    return Optional.empty();
  }

  /**
   * Equal for files that may be one source, or bear on how each other is read. Files that differ in
   * it can be read on different machines.
   */
  default String company(InputFile file) {
    return file.path().toString();
  }

  /** Sorts files of this format into sources: the sets that belong together. */
  List<Source> group(List<InputFile> files);

  /** The same format, for a run that is thrown away after questions that need no more. */
  default SourceFormat limitedTo(Detail detail) {
    return this;
  }
}
