/**
 * A classifier for yes-or-no questions, with an honest test of it. {@link weft.learn.Evaluation}
 * scores boosted trees beside baselines on rows they have not seen, and {@link weft.learn.Model}
 * answers for new rows. It reads no run.
 */
@NullMarked
package weft.learn;

import org.jspecify.annotations.NullMarked;
