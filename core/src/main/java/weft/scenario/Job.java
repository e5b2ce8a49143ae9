package weft.scenario;

/**
 * Ranks that repeat one operation.
 *
 * @param intervalNs the pause after each operation, which varies by 5% either way
 * @param bytesPerSecond what each host is paced to, or {@link weft.sim.Task#UNLIMITED}
 */
public record Job(
    String name,
    Pattern pattern,
    int nodes,
    int ranksPerNode,
    long sizeBytes,
    long intervalNs,
    Placement placement,
    int lane,
    double bytesPerSecond) {
  public int ranks() {
    return nodes * ranksPerNode;
  }

  public Job withLoad(int nodeCount, long bytes, long pauseNs) {
    return new Job(
        name, pattern, nodeCount, ranksPerNode, bytes, pauseNs, placement, lane, bytesPerSecond);
  }

  public Job withPlacement(Placement chosen) {
    return new Job(
        name, pattern, nodes, ranksPerNode, sizeBytes, intervalNs, chosen, lane, bytesPerSecond);
  }

  public Job withLane(int chosen) {
    return new Job(
        name,
        pattern,
        nodes,
        ranksPerNode,
        sizeBytes,
        intervalNs,
        placement,
        chosen,
        bytesPerSecond);
  }

  public Job withRate(double chosen) {
    return new Job(
        name, pattern, nodes, ranksPerNode, sizeBytes, intervalNs, placement, lane, chosen);
  }
}
