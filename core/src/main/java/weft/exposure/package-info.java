/**
 * Joins events to jobs by time and place, and asks who meets them, who goes with them, and how much
 * longer the jobs that meet them run.
 */
@NullMarked
package weft.exposure;

import org.jspecify.annotations.NullMarked;
