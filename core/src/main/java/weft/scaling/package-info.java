/**
 * Scaling studies. {@link weft.scaling.Study} turns runs into series, {@link weft.scaling.Forecast}
 * models and ranks them, and {@link weft.scaling.ProfileFile} keeps them as Extra-P's JSON Lines.
 */
@NullMarked
package weft.scaling;

import org.jspecify.annotations.NullMarked;
