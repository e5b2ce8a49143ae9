/** What a rule of the diagnosis reads, and what it gives. */
@NullMarked
package weft.diagnose.rule;

import org.jspecify.annotations.NullMarked;
