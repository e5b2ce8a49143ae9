package weft.report;

import java.util.List;
import java.util.Optional;
import weft.run.Dataset;

/** One part of the report. To add one, write it and its script, and list it in {@link Report}. */
interface Section {
  /**
   * What a section shows.
   *
   * @param id names the anchor, and the script {@code sections/ID.js}, which exports {@code render}
   * @param data a record for the script, bounded in size whatever the run's. Its {@code double[]}
   *     are rounded, and hold NaN where nothing is known
   */
  record Content(String id, String title, List<Finding> findings, Record data) {}

  /** Empty if the run has nothing for this section. */
  Optional<Content> read(Dataset data, TimeBins bins);
}
