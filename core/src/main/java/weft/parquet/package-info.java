/**
 * Writes rows as zstd Parquet files. It knows only flat tables of five types, and so takes a fifth
 * of the time that handing rows to DuckDB does; the Java library would bring Hadoop.
 */
@NullMarked
package weft.parquet;

import org.jspecify.annotations.NullMarked;
