/** Names what cost a job its time: runs the rules over each job, and ranks their findings. */
@NullMarked
package weft.diagnose;

import org.jspecify.annotations.NullMarked;
