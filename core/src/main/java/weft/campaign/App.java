package weft.campaign;

import weft.scenario.Pattern;

/**
 * A synthetic application.
 *
 * @param nodes its usual size; jobs also take half and twice that
 * @param runTimeS of a job of the usual size on a quiet fabric
 * @param intensity what a host sends while it communicates, as a share of its link's rate
 * @param communicating the share of the run time that congestion stretches
 */
public record App(
    String name,
    Pattern pattern,
    int nodes,
    double runTimeS,
    double intensity,
    double communicating) {}
