/** Writing, appending to and querying runs: folders of Parquet files with a manifest. */
@NullMarked
package weft.run;

import org.jspecify.annotations.NullMarked;
