/**
 * Questions for the classifier: which links will fail, which jobs will meet congestion, or any that
 * a table holds. Each gives a {@link weft.predict.Study}, and a saved model gives {@link
 * weft.predict.Risk}s.
 */
@NullMarked
package weft.predict;

import org.jspecify.annotations.NullMarked;
