package weft.scenario;

/**
 * One repetition of a job's pattern by one rank: what a trace would show as a call.
 *
 * @param job an index into the scenario's jobs
 * @param number from 0 within the rank
 */
public record Operation(int job, int rank, int number, long startNs, long endNs) {}
