/** Runs the tasks of {@link weft.archive} on Spark. No other package knows of Spark. */
@NullMarked
package weft.spark;

import org.jspecify.annotations.NullMarked;
