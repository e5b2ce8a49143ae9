/**
 * Learns which jobs will meet congestion. The accounting is replayed in the order of time, so that
 * a job's features hold nothing that happened after its start.
 */
@NullMarked
package weft.predict.congestion;

import org.jspecify.annotations.NullMarked;
