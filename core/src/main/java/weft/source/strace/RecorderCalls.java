package weft.source.strace;

import java.util.List;

/** Knows the system calls that Weft's recorder makes inside a rank. */
final class RecorderCalls {
  private final List<String> fileEndings;

  RecorderCalls(String host) {
    fileEndings =
        List.of(
            "/" + host + ".trace",
            "/memfd:weft",
            "/memfd:weft (deleted)",
            "/libweft.so",
            "/clocksource0/current_clocksource",
            "/random/boot_id");
  }

  boolean made(Task task, Call call, Cursor arguments) {
    boolean closesChannel = task.calledAgent && call.syscall.effect() == Syscall.Effect.CLOSE;
    task.calledAgent = call.syscall.name().equals("sendmsg") && arguments.has("sun_path=@\"weft-");
    // It asks whether a descriptor that has no path is open.
    boolean probes = call.syscall.effect() == Syscall.Effect.CONTROL && arguments.has("F_GETFD");
    if (closesChannel || task.calledAgent || (probes && call.file == null)) {
      return true;
    }
    for (String ending : fileEndings) {
      if (call.file != null && call.file.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }
}
