/** The commands: they parse arguments, call the library and print. */
@NullMarked
package weft.cli;

import org.jspecify.annotations.NullMarked;
