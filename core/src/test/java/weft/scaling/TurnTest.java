package weft.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TurnTest {
  @TempDir Path folder;

  private static void write(Turn turn, String text) throws IOException {
    try (FileChannel draft = turn.open()) {
      draft.write(StandardCharsets.UTF_8.encode(text));
    }
  }

  @Test
  void takesOverFromAHolderThatStoppedWhichThenCannotCommit() throws IOException {
    Path file = folder.resolve("file");
    try (Turn stopped = Turn.take(file, Duration.ZERO)) {
      write(stopped, "stale");
      try (Turn next = Turn.take(file, Duration.ZERO)) {
        write(next, "fresh");
        assertThatThrownBy(stopped::commit).isInstanceOf(NoSuchFileException.class);
        next.commit();
      }
    }

    assertThat(file).hasContent("fresh");
    assertThat(folder.toFile().list()).containsExactly("file");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60})
  void losesNoUpdateHoweverImpatientTheWritersAre(int patienceS) throws Exception {
    Path file = Files.writeString(folder.resolve("count"), "0");
    Callable<Void> increment =
        () -> {
          while (true) {
            try (Turn turn = Turn.take(file, Duration.ofSeconds(patienceS))) {
              write(turn, String.valueOf(Integer.parseInt(Files.readString(file)) + 1));
              turn.commit();
              return null;
            } catch (NoSuchFileException takenAway) {
              // Start again.
            }
          }
        };
    ExecutorService writers = Executors.newFixedThreadPool(8);

    for (Future<Void> each : writers.invokeAll(Collections.nCopies(200, increment))) {
      each.get();
    }
    writers.shutdown();

    assertThat(file).hasContent("200");
  }
}
