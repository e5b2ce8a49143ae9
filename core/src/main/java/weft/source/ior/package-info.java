/** The output of the IOR benchmark, versions 3 and 4: text, JSON and CSV. */
@NullMarked
package weft.source.ior;

import org.jspecify.annotations.NullMarked;
