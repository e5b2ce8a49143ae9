package weft.doctor;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the MPI launchers on the path, and the MPI libraries that a program could load. */
final class MpiSurvey {
  private static final Pattern LAUNCHER =
      Pattern.compile("(mpirun|mpiexec)(\\.\\w+)?|srun|aprun|jsrun|flux");
  private static final Pattern LIBRARY = Pattern.compile("libmpi[\\w-]*\\.so[.\\d]*");
  private static final String SYSTEM_LIBRARIES =
      "/usr/local/lib:/usr/lib64:/usr/lib/x86_64-linux-gnu:/usr/lib/aarch64-linux-gnu:/usr/lib";
  // A library's table of symbol names comes before its code.
  private static final int SYMBOL_BYTES = 4 << 20;

  private MpiSurvey() {}

  static List<Finding> find(Map<String, String> environment) {
    List<Finding> findings = new ArrayList<>();
    List<Path> libraryFolders = folders(environment.getOrDefault("LD_LIBRARY_PATH", ""));
    Map<String, Path> launchers = new LinkedHashMap<>();
    for (Path file : files(folders(environment.getOrDefault("PATH", "")), LAUNCHER)) {
      if (Files.isExecutable(file)) {
        launchers.putIfAbsent(String.valueOf(file.getFileName()), real(file));
      }
    }
    launchers.forEach(
        (name, file) -> {
          findings.add(Finding.ok("launcher", name, file.toString()));
          libraryFolders.add(file.resolveSibling("../lib"));
        });
    if (launchers.isEmpty()) {
      findings.add(Finding.absent("launcher", "none", "no mpirun, mpiexec or srun on the PATH"));
    }
    libraryFolders.addAll(folders(SYSTEM_LIBRARIES));
    findings.addAll(libraries(libraryFolders));
    return findings;
  }

  private static List<Finding> libraries(List<Path> folders) {
    List<Finding> found =
        files(folders, LIBRARY).stream()
            .map(MpiSurvey::real)
            .distinct()
            .flatMap(MpiSurvey::identify)
            .toList();
    return found.isEmpty()
        ? List.of(Finding.absent("library", "none", "no MPI library found; load its module"))
        : found;
  }

  /**
   * By symbols, since sites rename the library. Language bindings have no MPI_Init of their own.
   */
  private static Stream<Finding> identify(Path library) {
    String symbols;
    try (InputStream in = Files.newInputStream(library)) {
      symbols = new String(in.readNBytes(SYMBOL_BYTES), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return Stream.of(Finding.warning("library", "unreadable", library.toString()));
    }
    boolean binding = symbols.contains("mpi_init_\0") && !symbols.contains("MPI_T_init_thread\0");
    if (binding || !symbols.contains("PMPI_Init\0")) {
      return Stream.empty();
    }
    if (symbols.contains("ompi_mpi_comm_world\0")) {
      return Stream.of(Finding.ok("library", "Open MPI", library.toString()));
    }
    if (symbols.contains("MPIR_Dup_fn\0")) {
      return Stream.of(Finding.ok("library", "MPICH ABI", library.toString()));
    }
    return Stream.of(Finding.warning("library", "unknown", library + ": calls go unrecorded"));
  }

  private static List<Path> folders(String searchPath) {
    return new ArrayList<>(
        Arrays.stream(searchPath.split(":")).filter(s -> !s.isEmpty()).map(Path::of).toList());
  }

  private static List<Path> files(List<Path> folders, Pattern name) {
    List<Path> files = new ArrayList<>();
    for (Path folder : folders) {
      try (Stream<Path> entries = Files.list(folder)) {
        entries
            .filter(file -> name.matcher(String.valueOf(file.getFileName())).matches())
            .filter(Files::isRegularFile)
            .sorted()
            .forEach(files::add);
      } catch (IOException | UncheckedIOException ignored) {
        // Search paths often name folders that are missing or closed to the user.
      }
    }
    return files;
  }

  private static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file;
    }
  }
}
