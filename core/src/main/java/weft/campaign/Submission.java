package weft.campaign;

/**
 * A job as it enters the queue.
 *
 * @param workS how long it would run on a quiet fabric
 * @param limitS when the batch system ends it
 * @param intensity its own, since inputs differ: see {@link App#intensity}
 * @param outcome its state if it ends within its limit
 */
record Submission(
    long id,
    String user,
    App app,
    int nodes,
    long submitS,
    double workS,
    long limitS,
    double intensity,
    String outcome) {}
