/**
 * Job accounting (sacct and squeue, PBS and Torque, SWF, plain CSV) and Lustre's job_stats. The
 * readers of accounting give records, of which {@code JobWriter} keeps one for each job.
 */
@NullMarked
package weft.source.jobs;

import org.jspecify.annotations.NullMarked;
