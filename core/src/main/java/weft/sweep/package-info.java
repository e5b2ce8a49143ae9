/** Records a command at every point of a scaling study, into a folder of ordinary runs. */
@NullMarked
package weft.sweep;

import org.jspecify.annotations.NullMarked;
