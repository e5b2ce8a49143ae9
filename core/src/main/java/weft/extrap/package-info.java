/** Models a study with Extra-P's method, and writes the lines that Extra-P's command line does. */
@NullMarked
package weft.extrap;

import org.jspecify.annotations.NullMarked;
