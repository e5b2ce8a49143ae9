/**
 * Writing, appending to and querying runs: folders of Parquet files with a manifest.
 *
 * <p>The public API is {@link Dataset}, {@link Inputs}, {@link Importer}, {@link RunWriter} and
 * {@link Manifest}. The other classes serve Weft's own packages, and may change.
 */
@NullMarked
package weft.run;

import org.jspecify.annotations.NullMarked;
