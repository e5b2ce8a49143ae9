package weft.interference;

import java.util.List;
import weft.scenario.Job;
import weft.units.Human;

/** A property of some jobs, and the values that a study gives it in turn. */
public record Factor(Side side, Property property, List<Long> values) {
  /** Whose property it is. Every job that does no I/O counts as MPI. */
  public enum Side {
    ALL(""),
    MPI("MPI "),
    IO("I/O ");

    private final String prefix;

    Side(String prefix) {
      this.prefix = prefix;
    }

    public boolean has(Job job) {
      return this == ALL || job.pattern().isIo() == (this == IO);
    }
  }

  public enum Property {
    SIZE,
    NODES,
    INTERVAL
  }

  Job applied(Job job, long value) {
    if (!side.has(job)) {
      return job;
    }
    return switch (property) {
      case SIZE -> job.withLoad(job.nodes(), value, job.intervalNs());
      case NODES -> job.withLoad(Math.toIntExact(value), job.sizeBytes(), job.intervalNs());
      case INTERVAL -> job.withLoad(job.nodes(), job.sizeBytes(), value);
    };
  }

  String label(long value) {
    return side.prefix
        + switch (property) {
          case SIZE -> "size " + Human.bytes((double) value);
          case NODES -> "nodes " + value;
          case INTERVAL -> "interval " + Human.seconds(value / 1e9);
        };
  }
}
