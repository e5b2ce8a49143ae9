package weft.record;

import java.io.IOException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * While a job runs, passes it the signals that would end this process, which lives on to convert
 * the recording. The JDK's signal API is reached by reflection, since naming it is a compiler
 * warning that cannot be turned off.
 */
final class SignalRelay implements AutoCloseable {
  /** Java uses SIGUSR2 itself, unless the launcher gives it another signal in this variable. */
  static final String SUSPEND_SIGNAL = "_JAVA_SR_SIGNUM";

  private static final List<String> SIGNALS = List.of("INT", "TERM", "HUP", "USR1", "USR2");
  private static final Map<String, Integer> STOP_SIGNALS = Map.of("HUP", 1, "INT", 2, "TERM", 15);
  private static final int PROCESS_GROUP_FIELD = 2;
  private static final int FOREGROUND_GROUP_FIELD = 5;

  private final CompletableFuture<Long> pid = new CompletableFuture<>();
  private final Method handle;
  private final Map<Object, Object> previous = new LinkedHashMap<>();
  private volatile int stopSignal;

  /** Comes before the job, so that no signal ends this process and leaves the job behind. */
  SignalRelay() {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType,
              MethodHandles.lookup()
                  .bind(this, "relay", MethodType.methodType(void.class, Object.class)));
      for (String name : SIGNALS) {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        if (!name.equals("USR2") || System.getenv(SUSPEND_SIGNAL) != null) {
          previous.put(signal, handle.invoke(null, signal, handler));
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java runtime cannot handle signals", e);
    }
  }

  /** Signals that came earlier are passed on now. */
  void passTo(Process job) {
    pid.complete(job.pid());
  }

  @Override
  public void close() {
    try {
      for (var entry : previous.entrySet()) {
        handle.invoke(null, entry.getKey(), entry.getValue());
      }
    } catch (IllegalAccessException | InvocationTargetException e) {
      throw new LinkageError("cannot restore the signal handlers", e);
    }
  }

  int stopSignal() {
    return stopSignal;
  }

  void relay(Object signal) throws IOException {
    String name = signal.toString().substring("SIG".length());
    if (STOP_SIGNALS.containsKey(name)) {
      stopSignal = STOP_SIGNALS.get(name);
    }
    // Ctrl-C has reached the job already, and mpirun takes a second one as "skip the clean-up".
    if (!(name.equals("INT") && isInForeground())) {
      new ProcessBuilder("/bin/sh", "-c", "kill -" + name + " " + pid.join()).start();
    }
  }

  private static boolean isInForeground() throws IOException {
    String status = Files.readString(Path.of("/proc/self/stat"), StandardCharsets.ISO_8859_1);
    String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
    return fields[PROCESS_GROUP_FIELD].equals(fields[FOREGROUND_GROUP_FIELD]);
  }
}
