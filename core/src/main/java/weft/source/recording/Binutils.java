package weft.source.recording;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs a program of GNU binutils. One that is missing, fails or hangs has printed nothing more. */
final class Binutils {
  private static final int TIMEOUT_S = 120;

  private Binutils() {}

  static void read(List<String> command, Consumer<String> lines) {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    // It would try to download symbols, and a login node may have no network.
    builder.environment().remove("DEBUGINFOD_URLS");
    try {
      Process process = builder.start();
      // The handle, unlike the process, leaves open the stream that is being read.
      CompletableFuture.delayedExecutor(TIMEOUT_S, TimeUnit.SECONDS)
          .execute(process.toHandle()::destroyForcibly);
      try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
        out.lines().forEach(lines);
      }
    } catch (IOException notInstalled) {
      // Sites then keep their module and offset.
    }
  }
}
