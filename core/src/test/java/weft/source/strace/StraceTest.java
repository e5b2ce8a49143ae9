package weft.source.strace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.source.InputFile;
import weft.table.EndpointRow;
import weft.table.ProfileRow;

class StraceTest {
  private static final String THREADS =
      """
      10:00:00.000001 openat(AT_FDCWD, "/a", O_RDWR) = 3 <0.000010>
      10:00:00.000002 clone(child_stack=0x7f, flags=CLONE_VM|CLONE_THREADstrace: Process 8 attached
      , tls=0x7f) = 8 <0.000020>
      [pid     7] 10:00:00.000003 read(3,  <unfinished ...>
      [pid     8] 10:00:00.000004 write(1, "f(x) = 3\\n", 9f(x) = 3
      ) = 9 <0.000030>
      [pid     8] 10:00:00.000005 <... poll resumed>) = 0 (Timeout) <0.000001>
      [pid     7] 10:00:00.000006 <... read resumed>"x\\") = 7 <1.0>\\\\", 99) = 40 <0.000040>
      some output
      50%[pid     8] 10:00:00.000007 +++ exited with 0 +++
      10:00:00.000008 --- SIGALRM {si_signo=SIGALRM, si_code=SI_KERNEL} ---
      done10:00:00.000009 read(3, 0x7f, 5) = -1 EINTR (Interrupted system call) <0.000050>
      10:00:00.000100 fsync(3)   = ?
      10:00:00.000200 +++ killed by SIGKILL +++
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\ufeff12    ",
        "[pid    12] ",
        "12<app> 10:45:31 ",
        "[pid 12<a b>] 10:45:31.000001 (+     0.000132) ",
        "1700000000 ",
        "12 1700000000.123456789 [  18] [00007f0000000000] ",
        "     0.000132 "
      })
  void readsEveryPrefix(String prefix) throws IOException {
    Read read =
        read(prefix + "pwrite64(5</a, \\74b\\76 (c>, \"\\\") = 7\"..., 90, 0) = 80 <0.5>\r\n");

    assertThat(read.lines()).containsExactly("pwrite64 /a, <b> (c [1, 80]");
    assertThat(read.profile.get(0).timeNs()).isEqualTo(500_000_000);
    assertThat(read.warnings).isEmpty();
    assertThat(new StraceFormat().recognizes(new InputFile(folder.resolve("trace")))).isTrue();
  }

  @Test
  void joinsSplitCallsAmongAProgramsOutput() throws IOException {
    Read read = read(THREADS);

    assertThat(read.lines())
        .containsExactly(
            "clone [1, 0]",
            "fsync /a [1, 0]",
            "openat /a [1, 0]",
            "poll [1, 0]",
            "read /a [2, 40]",
            "write [1, 9]");
    assertThat(read.endpoints)
        .extracting(EndpointRow::pid, EndpointRow::finished, EndpointRow::stoppedIn)
        .containsExactly(tuple(7, false, "fsync"));
    assertThat(read.warnings).singleElement().asString().contains("1 line ", "line 9 of");
  }

  @Test
  void followsDescriptorsThroughDupForkExecAndClose() throws IOException {
    Read read =
        read(
            """
            1 chdir("/w") = 0
            1 open("./a", O_RDWR|O_CLOEXEC) = 3
            1 dup2(3, 1) = 1
            1 vfork( <unfinished ...>
            2 execve("/bin/cat", ["cat"], 0x7f /* 5 vars */) = 0
            1 <... vfork resumed>) = 2
            2 write(1, "", 1) = 1
            2 write(3, "", 2) = 2
            2 close(1) = 0
            1 write(1, "", 4) = 4
            1 close(3) = 0
            1 write(3, "", 8) = 8
            """);

    assertThat(read.lines()).contains("write /w/a [2, 5]", "write [2, 10]");
    assertThat(read.endpoints)
        .extracting(EndpointRow::rank, EndpointRow::program)
        .containsExactly(tuple(0, null), tuple(null, "cat"));
  }

  @Test
  void namesFilesButNotSockets() throws IOException {
    Read read =
        read(
            """
            write(3<\\x2f\\xc3\\xa9>, "\\x61", 1) = 1
            write(4<TCP:[127.0.0.1:5->127.0.0.1:6]>, "ab", 2) = 2
            write(5</dev/null<char 1:3>>, "abc", 3) = 3
            copy_file_range(3</in>, NULL, 4</out>, NULL, 9, 0) = 4
            """);

    assertThat(read.lines())
        .containsExactly(
            "copy_file_range /out [1, 4]",
            "write [1, 2]",
            "write /dev/null [1, 3]",
            "write /é [1, 1]");
  }

  @Test
  void goesOnPastMidnight() throws IOException {
    Read read = read("23:59:59 sync() = 0\n00:00:01 sync() = 0\n");

    assertThat(read.profile)
        .extracting(ProfileRow::startNs)
        .containsExactly(86_399_000_000_000L, 86_401_000_000_000L);
  }

  @Test
  void readsATableAloneAndPassesOverOneAfterATrace() throws IOException {
    String table =
        """
        % time     seconds  usecs/call     calls    errors syscall
        ------ ----------- ----------- --------- --------- ----------------
         75.00    0.003000        1000         3         1 read
         25.00    0.001000         500         2           close
        ------ ----------- ----------- --------- --------- ----------------
        100.00    0.004000         800         5         1 total
        """;

    assertThat(read(table).profile)
        .extracting(ProfileRow::name, ProfileRow::calls, ProfileRow::timeNs)
        .containsExactly(tuple("read", 3L, 3_000_000L), tuple("close", 2L, 1_000_000L));
    Read both = read("read(0, \"a\", 1) = 1\n" + table);
    assertThat(both.lines()).containsExactly("read [1, 1]");
    assertThat(both.warnings).isEmpty();
  }

  @Test
  void readsALineLongerThanItsBufferAndDropsAResultThatIsCutOff() throws IOException {
    Read read =
        read(
            "write(3</a>, \""
                + "x".repeat(3_000_000)
                + "\", 3000000) = 3000000\nread(0, \"\", 99) = 9");

    assertThat(read.lines()).containsExactly("write /a [1, 3000000]");
    assertThat(read.warnings).singleElement().asString().contains("cut off", "line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"f(x) = 3\n", "exit(1);\n", "p,time\n1,2\n", "+++ b/file\n", ""})
  void takesNoOtherTextForATrace(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("text"), text);
    assertThat(new StraceFormat().recognizes(new InputFile(file))).isFalse();
  }

  @Test
  void givesSoundRowsWhateverIsDamaged() throws IOException {
    Random random = new Random(1);
    byte[] clean = THREADS.getBytes(StandardCharsets.UTF_8);
    for (int round = 0; round < 600; round++) {
      byte[] bytes = Arrays.copyOf(clean, 1 + random.nextInt(clean.length));
      for (int change = random.nextInt(8); change > 0; change--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean() ? clean[random.nextInt(clean.length)] : (byte) random.nextInt();
      }
      Files.write(folder.resolve("trace"), bytes);
      Read read = Read.folder(folder).get(0);
      List<Integer> ids = read.endpoints.stream().map(EndpointRow::id).toList();
      assertThat(read.profile.stream().mapToLong(ProfileRow::calls).sum()).isLessThan(14);
      assertThat(read.profile)
          .allMatch(row -> row.endpoint() == null || ids.contains(row.endpoint()))
          .allMatch(row -> row.bytes() == null || row.bytes() >= 0)
          .allMatch(row -> row.timeNs() == null || row.timeNs() >= 0);
    }
  }

  private Read read(String text) throws IOException {
    Files.writeString(folder.resolve("trace"), text);
    return Read.folder(folder).get(0);
  }
}
