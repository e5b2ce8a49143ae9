/**
 * OTF2 traces, as Score-P and EZTrace write them. {@code Records} decodes the files' framing,
 * {@code Definitions} and {@code Events} their content, and {@code ProcessReader} makes calls and
 * messages of the events. A trace is read twice, one file at a time: to survey it, then for rows.
 */
@NullMarked
package weft.source.otf2;

import org.jspecify.annotations.NullMarked;
