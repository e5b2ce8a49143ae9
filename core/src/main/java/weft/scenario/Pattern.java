package weft.scenario;

import java.util.Locale;

/** The operation that each rank of a job repeats. A message has the job's size. */
public enum Pattern {
  /** Sends to a partner drawn at random, and waits for the delivery. */
  PAIRS,
  /** Exchanges with its neighbours in a periodic grid of up to three dimensions. */
  STENCIL,
  /** Exchanges with each other rank in turn. */
  ALL_TO_ALL,
  /** By recursive doubling. */
  ALLREDUCE,
  /** Sends to rank 0, as all others do at the same time. */
  INCAST,
  /** Writes to its one server. */
  WRITE,
  READ,
  /** Writes as all others do at the same time; the interval runs from start to start. */
  CHECKPOINT;

  public boolean isIo() {
    return this == WRITE || this == READ || this == CHECKPOINT;
  }

  /** As a scenario file spells it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether all ranks begin together and pause equally long. */
  public boolean isInStep() {
    return this != PAIRS && this != WRITE && this != READ;
  }
}
