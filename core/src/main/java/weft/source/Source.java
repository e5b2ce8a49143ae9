package weft.source;

import java.util.List;
import weft.table.RowSink;

/** Files that belong together. The importer calls {@link #survey} and then {@link #read}, once. */
public interface Source {
  List<InputFile> files();

  /**
   * What tells this source from another of equal content, such as the date of a snapshot. Empty if
   * the content says all.
   */
  default String circumstances() {
    return "";
  }

  /**
   * Reports what has to be seen across hosts before rows can be written. A source with one clock
   * and whole messages has nothing to report.
   */
  default void survey(Exchanges exchanges) {}

  /** Writes the rows, with times passed through {@code clocks}. Surveyed messages are left out. */
  void read(HostClocks clocks, RowSink sink);
}
