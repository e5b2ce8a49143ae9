/**
 * What an input format implements. A reader turns the files that belong together into rows, and
 * knows neither the store nor another format.
 */
@NullMarked
package weft.source;

import org.jspecify.annotations.NullMarked;
