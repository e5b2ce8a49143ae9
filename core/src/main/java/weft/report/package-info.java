/**
 * The HTML report. Each {@link weft.report.Section} bins its data and words its findings; the
 * scripts among this package's resources draw them.
 */
@NullMarked
package weft.report;

import org.jspecify.annotations.NullMarked;
