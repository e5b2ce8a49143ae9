/**
 * Weeks of a synthetic machine: jobs that a scheduler places, the congestion that their traffic
 * causes, and a failing link. It is written as the files that a site would have.
 */
@NullMarked
package weft.campaign;

import org.jspecify.annotations.NullMarked;
