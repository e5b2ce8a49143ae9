/**
 * Turns transport messages into MPI messages between world ranks, storage transfers and other
 * traffic between addresses.
 *
 * <p>While the capture is read, each flow is a {@code Track} on which every {@code Layout} is tried
 * until one prevails. At the end, {@code Verdicts} settles the flows that their own payloads did
 * not, {@code Jobs} groups them, and {@code Ranks} names the processes at their ends.
 */
@NullMarked
package weft.source.capture.mpi;

import org.jspecify.annotations.NullMarked;
