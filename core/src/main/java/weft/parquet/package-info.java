/**
 * Writes rows as zstd Parquet files. It knows only flat tables of five types, which makes it much
 * quicker than handing rows to DuckDB; the Java library would bring Hadoop.
 */
@NullMarked
package weft.parquet;

import org.jspecify.annotations.NullMarked;
