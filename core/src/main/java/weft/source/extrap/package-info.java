/** Extra-P's own inputs. */
@NullMarked
package weft.source.extrap;

import org.jspecify.annotations.NullMarked;
