/**
 * Reads packet captures of InfiniBand and RoCE. Frames pass from a {@code FrameReader} through the
 * {@code Decoder} and {@code Sightings} to the {@code Transport}, which hands whole messages up.
 * Nothing on that path allocates per packet: each stage reuses its mutable objects, and none is
 * safe for use by several threads.
 */
@NullMarked
package weft.source.capture;

import org.jspecify.annotations.NullMarked;
