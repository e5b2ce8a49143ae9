package weft.record;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import weft.WeftException;

/**
 * Runs a command under {@code weft-exec}, with this process's terminal, and waits for its files.
 */
final class Job {
  /** Agents on other hosts notice the end of their ranks within a fraction of this. */
  private static final Duration AGENT_WAIT = Duration.ofSeconds(2);

  private static final Duration POLL = Duration.ofMillis(25);

  private final Path programs;
  private final Path raw;
  private final Process process;
  private int stopSignal;

  private Job(Path programs, Path raw, Process process) {
    this.programs = programs;
    this.raw = raw;
    this.process = process;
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

  static Job start(Path programs, Path raw, RecordOptions options, List<String> command) {
    Path exec = programs.resolve("weft-exec");
    List<String> line = new ArrayList<>(List.of(exec.toString(), "--output=" + raw));
    line.addAll(options.asArguments());
    line.add("--");
    line.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(line).inheritIO();
    restoreLocale(builder.environment());
    builder.environment().remove(SignalRelay.SUSPEND_SIGNAL);
    try {
      return new Job(programs, raw, builder.start());
    } catch (IOException e) {
      throw WeftException.cannot("run", exec, e);
    }
  }

  /** Gives the job's exit status, once the agents have saved what they hold. */
  int await() throws InterruptedException {
    int status;
    SignalRelay relay = new SignalRelay(process.pid());
    try (relay) {
      status = process.waitFor();
    }
    try {
      String folder = raw.toRealPath().toString();
      new ProcessBuilder(programs.resolve("weft-agent").toString(), "stop", folder)
          .start()
          .waitFor();
    } catch (IOException e) {
      // The job removed the folder, and the agent leaves when it sees that.
    }
    long deadline = System.nanoTime() + AGENT_WAIT.toNanos();
    while (hasRunningAgents() && System.nanoTime() < deadline) {
      Thread.sleep(POLL.toMillis());
    }
    stopSignal = relay.stopSignal();
    return status;
  }

  /** The number of the signal that asked this process to end while it waited, or 0. */
  int stopSignal() {
    return stopSignal;
  }

  /** An agent removes its status file as it leaves. One that was killed never does. */
  private boolean hasRunningAgents() {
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
