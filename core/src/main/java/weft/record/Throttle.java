package weft.record;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import weft.WeftException;

/**
 * A limit on a job's file reads and writes together, which its processes on each host share.
 *
 * @param paths the folders or files to pace; with none, all storage is paced
 */
public record Throttle(long bytesPerSecond, List<Path> paths) {
  /** Anything slower is a number that lacks its unit, and would look like a hang. */
  public static final long MIN_BYTES_PER_SECOND = 1000;

  /**
   * Runs the command at this rate, unrecorded, and gives its exit status. Signals that would end
   * this process go to the job.
   *
   * @param programs the folder of {@code weft-exec} and the preloaded library
   */
  public int run(Path programs, List<String> command) throws InterruptedException {
    if (Job.isRank(System.getenv())) {
      throw new WeftException(
          "weft throttle goes before the launcher, not after it; inside the launch line use"
              + " weft-exec --throttle RATE --no-record");
    }
    check();
    Job.checkEncoding(command);
    return new Job(programs, command).throttle(this);
  }

  /** Fails for a path that is not there, since a mistyped one would leave the job unpaced. */
  void check() {
    for (Path path : paths) {
      try {
        path.getFileSystem().provider().checkAccess(path);
      } catch (IOException e) {
        throw WeftException.cannot("throttle", path, e);
      }
    }
  }

  List<String> asArguments() {
    return Stream.concat(
            Stream.of("--throttle=" + bytesPerSecond), paths.stream().map(path -> "--path=" + path))
        .toList();
  }
}
