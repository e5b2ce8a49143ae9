package weft.archive;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs tasks, on machines that see the inputs and the archive under the same paths. */
public interface Cluster extends AutoCloseable {
  /** It may be started several times, even at once. Its result must be serializable too. */
  interface Task<R> extends Serializable {
    R call();
  }

  /** A service that the jar for Spark provides. */
  interface Connector {
    /**
     * Takes no time; the cluster is reached when there is work.
     *
     * @param master null for the one that Spark was started with
     * @param progress takes lines for the user
     */
    Cluster connect(@Nullable String master, Consumer<String> progress);
  }

  /**
   * For each task in order, the result of one attempt that finished.
   *
   * @param doing for the user, such as "reading 3 files"
   */
  <R> List<R> run(String doing, List<? extends Task<R>> tasks);

  @Override
  void close();
}
