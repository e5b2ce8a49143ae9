package weft.source.otf2;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.table.Api;

/** Gives regions the layer and the name that a recording would, and names call sites. */
final class Regions {
  private static final int PARADIGM_COMPILER = 2;
  private static final int PARADIGM_MPI = 4;
  private static final Set<Integer> FILE_ROLES = Set.of(27, 38);

  /** As C spells it, with TAU's brackets and the suffix for large counts; or as Fortran links. */
  private static final Pattern MPI =
      Pattern.compile("MPI_([A-Z][a-z0-9_]*?)(?:_c)?(?:\\(\\))?|mpi_([a-z0-9_]*[a-z])_");

  private static final Pattern POSIX =
      Pattern.compile(
          "open(at)?|creat|close|p?(read|write)v?2?|lseek|f(data)?sync|f?truncate|[fl]?stat"
              + "|unlink(at)?|rename|dup[23]?|aio_(read|write)");
  private static final Pattern STDIO =
      Pattern.compile(
          "f(d|re)?open|f(close|flush|read|write|seeko?|tello?|[gs]etpos)|rewind|f?(get|put)[cs]"
              + "|(get|put)char|ungetc|v?f?(printf|scanf)");

  private final Definitions definitions;
  private final Int2ObjectMap<Region> regions = new Int2ObjectOpenHashMap<>();

  Regions(Definitions definitions) {
    this.definitions = definitions;
    // EZTrace defines a region anew for each rank, and a thread must leave the one it entered.
    Map<Region, Region> distinct = new HashMap<>();
    definitions.regions.forEach(
        (id, code) -> regions.put(id.intValue(), distinct.computeIfAbsent(region(code), r -> r)));
  }

  /** Null if it is not defined. */
  @Nullable Region of(int id) {
    return regions.get(id);
  }

  @Nullable Region ofContext(int id) {
    Definitions.Context context = definitions.contexts.get(id);
    return context == null ? null : of(context.region());
  }

  /** Where the caller of a calling context stood. */
  @Nullable String siteOfContext(int id) {
    Definitions.Context context = definitions.contexts.get(id);
    Definitions.Context caller =
        context == null ? null : definitions.contexts.get(context.parent());
    return caller == null ? null : site(of(caller.region()), caller.sourceLine());
  }

  /** {@code solve (jacobi.c:41)}, or as much of it as the trace knows. */
  @Nullable String site(@Nullable Region caller, int sourceLine) {
    Definitions.SourceLine line =
        sourceLine == Definitions.UNDEFINED ? null : definitions.sourceLines.get(sourceLine);
    if (line == null) {
      return caller == null ? null : caller.place();
    }
    String place = baseName(definitions.text(line.file())) + ":" + line.line();
    return caller == null ? place : caller.name() + " (" + place + ")";
  }

  static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private Region region(Definitions.Code code) {
    String name = definitions.text(code.name());
    boolean compiled = code.paradigm() == PARADIGM_COMPILER;
    Matcher mpi = MPI.matcher(name);
    if (!compiled && mpi.matches()) {
      String rest = Objects.requireNonNullElse(mpi.group(1), mpi.group(2));
      return mpi("MPI_" + Character.toUpperCase(rest.charAt(0)) + rest.substring(1));
    }
    if (code.paradigm() == PARADIGM_MPI && name.startsWith("MPI_")) {
      return mpi(name);
    }
    String plain = name.replace("64", "");
    if (!compiled && code.line() <= 0) {
      if (STDIO.matcher(plain).matches()) {
        return new Region(Api.STDIO, plain);
      }
      if (POSIX.matcher(plain).matches() || FILE_ROLES.contains(code.role())) {
        return new Region(Api.POSIX, plain);
      }
    }
    String file = baseName(definitions.text(code.file()));
    String place = file.isEmpty() ? name : name + " (" + file + ")";
    return new Region(
        Api.REGION,
        name.isEmpty() ? "(unnamed)" : name,
        compiled || code.line() > 0 ? place : null);
  }

  private static Region mpi(String name) {
    return new Region(name.startsWith("MPI_File_") ? Api.MPIIO : Api.MPI, name);
  }
}
