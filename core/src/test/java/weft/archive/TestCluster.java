package weft.archive;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;

/** Runs tasks in this process, and copies them and their results as a network would. */
class TestCluster implements Cluster {
  final List<String> stages = new ArrayList<>();

  @Override
  public <R> List<R> run(String doing, List<? extends Task<R>> tasks) {
    if (!tasks.isEmpty()) {
      stages.add(doing);
    }
    List<R> results = new ArrayList<>();
    for (Task<R> task : tasks) {
      results.add(attempt(SerializationUtils.clone(task)));
    }
    return SerializationUtils.clone(new ArrayList<>(results));
  }

  <R> R attempt(Task<R> task) {
    return task.call();
  }

  @Override
  public void close() {}
}
