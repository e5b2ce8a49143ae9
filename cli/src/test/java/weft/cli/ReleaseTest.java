package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.HOME;
import static weft.cli.Recorded.WEFT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The parts of a release that a checkout has too. {@code scripts/validate release} tries the rest.
 */
class ReleaseTest {
  private static final Path CHECK_BINARIES = HOME.resolve("scripts/release/check-binaries");

  @TempDir Path folder;

  @Test
  void theLaunchersHelpIsTheProgramsOwn() {
    assertThat(Commands.run(folder, WEFT, "--help").succeeded().out())
        .isEqualTo(Commands.weft("--help").out());
  }

  @Test
  void noLibraryNeedsANewGlibc() {
    Commands.run(folder, HOME.resolve("scripts/build")).succeeded();

    // A release adds GCC's libraries, and a checkout takes them from the system.
    assertThat(Commands.run(folder, CHECK_BINARIES, HOME.resolve(".build/lib")).err().lines())
        .isNotEmpty()
        .allMatch(fault -> fault.matches(".* lacks lib(gcc_s|gomp|stdc\\+\\+)\\.so\\.\\d"));
  }

  @ParameterizedTest
  @CsvSource({"GLIBC_2.3.4, 0", "GLIBC_2.28, 0", "GLIBC_2.29, 1", "GLIBC_ABI_DT_RELR, 1"})
  void refusesABinaryInAJarThatNeedsANewGlibc(String version, int status) throws IOException {
    Files.writeString(folder.resolve("c.c"), "void f(void) {}");
    Files.writeString(folder.resolve("c.map"), version + " { f; };");
    Files.writeString(folder.resolve("user.c"), "void f(void); void g(void) { f(); }");
    link("c.c", "-Wl,--version-script=c.map,-soname=libc.so.6", "libc.so");
    link("user.c", "libc.so", "user.so");
    Path jar = Files.createDirectory(folder.resolve("release")).resolve("user.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("linux/user.bin"));
      Files.copy(folder.resolve("user.so"), zip);
    }

    Outcome outcome = Commands.run(folder, CHECK_BINARIES, "release");

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err().contains("user.jar!linux/user.bin needs " + version))
        .isEqualTo(status == 1);
  }

  private void link(String source, String with, String library) {
    Commands.run(folder, "gcc", "-shared", "-fPIC", "-nostdlib", source, with, "-o", library)
        .succeeded();
  }
}
