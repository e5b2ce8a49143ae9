/** Drafts a scenario for the simulator from a site's fabric and the jobs that ran at one moment. */
@NullMarked
package weft.draft;

import org.jspecify.annotations.NullMarked;
