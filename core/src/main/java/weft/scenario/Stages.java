package weft.scenario;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weft.sim.Step;

/** A job's operation as stages. A rank posts all steps of a stage, and waits for them. */
final class Stages {
  private static final int DIMENSIONS = 3;

  private final Job job;
  private final int ranks;
  private final int firstTask;
  private final int servers;
  private final int[] partners;
  private final int[] grid;

  /** The servers are the first tasks, and the job's ranks those from {@code firstTask} on. */
  Stages(Job job, int firstTask, int servers, Random random) {
    this.job = job;
    this.firstTask = firstTask;
    this.servers = servers;
    ranks = job.ranks();
    partners = partners(ranks, random);
    grid = grid(ranks);
  }

  /** Whether the rank has nothing to do: the odd one out, or the target of an incast. */
  boolean isIdle(int rank) {
    return switch (job.pattern()) {
      case PAIRS -> partners[rank] == rank;
      case INCAST -> rank == 0;
      default -> ranks == 1 && !job.pattern().isIo();
    };
  }

  int count() {
    return switch (job.pattern()) {
      case ALL_TO_ALL -> ranks - 1;
      case ALLREDUCE -> Integer.numberOfTrailingZeros(Integer.highestOneBit(ranks)) + 2;
      default -> 1;
    };
  }

  /** Messages have the number of their operation as their tag. */
  List<Step> steps(int rank, int stage, int tag) {
    long bytes = job.sizeBytes();
    return switch (job.pattern()) {
      case PAIRS -> List.of(new Step.Write(firstTask + partners[rank], bytes));
      case INCAST -> List.of(new Step.Write(firstTask, bytes));
      case WRITE, CHECKPOINT -> List.of(new Step.Write(rank % servers, bytes));
      case READ -> List.of(new Step.Read(rank % servers, bytes));
      case ALL_TO_ALL ->
          List.of(
              receive((rank + ranks - stage - 1) % ranks, tag),
              send((rank + stage + 1) % ranks, tag));
      case STENCIL -> halo(rank, tag);
      case ALLREDUCE -> doubling(rank, stage, tag);
    };
  }

  private List<Step> halo(int rank, int tag) {
    List<Step> steps = new ArrayList<>();
    int stride = 1;
    for (int length : grid) {
      int place = rank / stride % length;
      for (int way = -1; way <= 1 && length > 1; way += 2) {
        int neighbour = rank + (Math.floorMod(place + way, length) - place) * stride;
        steps.add(receive(neighbour, tag));
        steps.add(send(neighbour, tag));
      }
      stride *= length;
    }
    return steps;
  }

  /** Ranks beyond a power of two hand their part to a lower one first, and get the result last. */
  private List<Step> doubling(int rank, int stage, int tag) {
    int core = Integer.highestOneBit(ranks);
    if (stage == 0 || stage == count() - 1) {
      int peer = rank ^ core;
      boolean sends = (rank >= core) == (stage == 0);
      return peer >= ranks ? List.of() : List.of(sends ? send(peer, tag) : receive(peer, tag));
    }
    int peer = rank ^ (1 << (stage - 1));
    return rank >= core ? List.of() : List.of(receive(peer, tag), send(peer, tag));
  }

  private Step send(int rank, int tag) {
    return new Step.Send(firstTask + rank, tag, job.sizeBytes());
  }

  private Step receive(int rank, int tag) {
    return new Step.Receive(firstTask + rank, tag);
  }

  private static int[] partners(int ranks, Random random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, ranks).boxed().toList());
    Collections.shuffle(order, random);
    int[] partners = new int[ranks];
    for (int i = 0; i < ranks; i++) {
      partners[order.get(i)] = order.get(Math.min(i ^ 1, ranks - 1));
    }
    return partners;
  }

  /** As near to a cube as the count allows. */
  private static int[] grid(int ranks) {
    int[] lengths = new int[DIMENSIONS];
    int rest = ranks;
    for (int left = DIMENSIONS; left > 0; left--) {
      int length = (int) Math.round(Math.pow(rest, 1.0 / left));
      while (rest % length != 0) {
        length--;
      }
      lengths[left - 1] = length;
      rest /= length;
    }
    return lengths;
  }
}
