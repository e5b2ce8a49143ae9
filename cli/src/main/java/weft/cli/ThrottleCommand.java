package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.record.Throttle;

@Command(
    name = "throttle",
    header = "Run a job, and pace its file I/O.",
    modelTransformer = RecordCommand.JobKeepsItsOptions.class,
    customSynopsis = "weft throttle --rate RATE [--path DIR]... -- COMMAND...",
    description = {
      "Example: weft throttle --rate 200MB/s -- mpirun -n 4 ./app",
      "",
      "Paces a job's file writes and reads, so that they leave room on the network. Needs no root."
          + " The job's exit status is this command's, and nothing is recorded; 'weft record"
          + " --throttle' does both. Static programs, mmap and io_uring are not paced."
    })
final class ThrottleCommand implements Callable<Integer> {
  @Option(
      names = "--rate",
      required = true,
      paramLabel = "RATE",
      converter = Converters.ThrottleRate.class,
      description =
          "For each host, shared by the job's processes there, such as 200MB/s or 1Gbit/s. Reads"
              + " and writes count together, so a copy between paced files moves at half of it.")
  private long bytesPerSecond;

  @Option(
      names = "--path",
      paramLabel = "DIR",
      description = "Pace only the files under this folder. Repeatable. Default: all storage")
  private List<Path> paths = new ArrayList<>();

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The usual launch line.")
  private List<String> command;

  @Override
  public Integer call() throws InterruptedException {
    return new Throttle(bytesPerSecond, paths).run(Installation.programs(), command);
  }
}
