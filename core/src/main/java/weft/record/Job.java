package weft.record;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import weft.WeftException;

/**
 * Runs a command under {@code weft-exec}, with this process's terminal, and waits for its files.
 */
final class Job {
  /** Agents on other hosts notice the end of their ranks within a fraction of this. */
  private static final Duration AGENT_WAIT = Duration.ofSeconds(2);

  private static final Duration POLL = Duration.ofMillis(25);
  private static final int UNDECODABLE = 0xfffd;
  private static final List<String> WORLD_SIZES =
      List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "PALS_LOCAL_SIZE");

  /** Those that {@code srun} never sets. */
  private static final List<String> MPIRUN_SIZES =
      List.of("OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS");

  private final Path programs;
  private final List<String> command;
  private int stopSignal;

  Job(Path programs, List<String> command) {
    this.programs = programs;
    this.command = command;
  }

  /** Whether a process with this environment is itself one of several that a launcher started. */
  static boolean isRank(Map<String, String> environment) {
    // The shell of "srun -n 4 --pty bash" is the first of four tasks, and the only one with input.
    boolean inSlurmsShell =
        environment.containsKey("SLURM_PTY_PORT") && "0".equals(environment.get("SLURM_PROCID"));
    List<String> sizes = inSlurmsShell ? MPIRUN_SIZES : WORLD_SIZES;
    return sizes.stream().anyMatch(name -> !environment.getOrDefault(name, "1").equals("1"));
  }

  static void checkEncoding(List<String> command) {
    if (command.stream().anyMatch(word -> word.indexOf(UNDECODABLE) >= 0)) {
      throw new WeftException(
          "the command has an argument that is not UTF-8, which Java would change; use weft-exec");
    }
  }

  /** Fails unless strace is installed and may trace. */
  static void checkStrace(Path programs) {
    Path exec = programs.resolve("weft-exec");
    try {
      Process check = new ProcessBuilder(exec.toString(), "--strace", "--check").start();
      String complaint = new String(check.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
      if (check.onExit().join().exitValue() != 0) {
        throw new WeftException(complaint.replaceFirst("^weft-exec: ", "").strip());
      }
    } catch (IOException e) {
      throw WeftException.cannot("run", exec, e);
    }
  }

  /** Records nothing, and gives the job's exit status. */
  int throttle(Throttle throttle) throws InterruptedException {
    return run("--no-record", throttle.asArguments(), true);
  }

  /** Gives the job's exit status, once the agents have saved what they hold. */
  int record(Path raw, RecordOptions options) throws InterruptedException {
    int status = run("--output=" + raw, options.asArguments(), options.throttle() != null);
    try {
      String folder = raw.toRealPath().toString();
      new ProcessBuilder(programs.resolve("weft-agent").toString(), "stop", folder)
          .start()
          .waitFor();
    } catch (IOException e) {
      // The job removed the folder, and the agent leaves when it sees that.
    }
    long deadline = System.nanoTime() + AGENT_WAIT.toNanos();
    while (hasRunningAgents(raw) && System.nanoTime() < deadline) {
      Thread.sleep(POLL.toMillis());
    }
    return status;
  }

  /** The number of the signal that asked this process to end while it waited, or 0. */
  int stopSignal() {
    return stopSignal;
  }

  private int run(String output, List<String> options, boolean throttled)
      throws InterruptedException {
    Path exec = programs.resolve("weft-exec");
    List<String> line = new ArrayList<>(List.of(exec.toString(), output));
    line.addAll(options);
    line.add("--");
    line.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(line).inheritIO();
    restoreLocale(builder.environment());
    builder.environment().remove(SignalRelay.SUSPEND_SIGNAL);
    if (throttled) {
      // A rate of its own, also beside other commands of the same batch job.
      builder.environment().put("WEFT_THROTTLE_JOB", UUID.randomUUID().toString());
    }
    try (SignalRelay relay = new SignalRelay()) {
      Process process = builder.start();
      relay.passTo(process);
      int status = process.waitFor();
      stopSignal = relay.stopSignal();
      return status;
    } catch (IOException e) {
      throw WeftException.cannot("run", exec, e);
    }
  }

  /** An agent removes its status file as it leaves. One that was killed never does. */
  private static boolean hasRunningAgents(Path raw) {
    String[] names = raw.toFile().list();
    return names != null && Arrays.stream(names).anyMatch(name -> name.endsWith(".status"));
  }

  /** The launcher may have changed LC_ALL for Java's sake. The job must not notice. */
  private static void restoreLocale(Map<String, String> environment) {
    String original = environment.remove("WEFT_USER_LC_ALL");
    if (original != null && original.isEmpty()) {
      environment.remove("LC_ALL");
    } else if (original != null) {
      environment.put("LC_ALL", original);
    }
  }
}
