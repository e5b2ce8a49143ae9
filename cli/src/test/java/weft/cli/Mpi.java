package weft.cli;

import static weft.cli.Commands.HOME;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An MPI as Debian installs it, and the test programs built with it. */
enum Mpi {
  OPEN_MPI("openmpi"),
  MPICH("mpich");

  static final Path SOURCES = HOME.resolve("cli/src/test/resources/programs");
  private static final Path BUILT = HOME.resolve("cli/target/programs");
  private static final Set<Path> FRESH = new HashSet<>();

  private final String suffix;

  Mpi(String suffix) {
    this.suffix = suffix;
  }

  List<String> launch(int ranks) {
    return List.of("mpiexec." + suffix, "-n", String.valueOf(ranks));
  }

  Path build(String source) {
    return build("mpicc", source, "-pthread", "-I" + HOME.resolve("native/include"));
  }

  Path build(String compiler, String source, String... flags) {
    return compile(compiler + "." + suffix, source, flags);
  }

  /** Builds once in a test run. The flags follow the source, so they may name libraries. */
  static Path compile(String compiler, String source, String... flags) {
    Path program =
        BUILT.resolve("%s-%s-%08x".formatted(source, compiler, List.of(flags).hashCode()));
    if (FRESH.add(program)) {
      try {
        Files.createDirectories(BUILT);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Commands.run(BUILT, compiler, "-g", SOURCES.resolve(source), "-o", program, List.of(flags))
          .succeeded();
    }
    return program;
  }
}
