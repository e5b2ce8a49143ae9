package weft.source.jobs;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.source.csv.NamedColumns;
import weft.units.Dates;

/**
 * What the cells of one of Slurm's columns look like. Slurm escapes nothing, so this is all that
 * tells a delimiter within a cell from one between cells.
 */
enum CellKind {
  ID("jobid(raw)?", JobIds.ANY.asMatchPredicate()),
  DATE("(submit|eligible|start|end)(time)?", CellKind::isDate),
  DURATION("elapsed|time|timelimit|cputime|totalcpu", matching("[-\\d:.]*|[A-Za-z_]+")),
  COUNT("(n|alloc|req)?(nodes|cpus)|ntasks|[ug]id|priority|.*raw", matching("[-\\d.]*[KM]?")),
  STATE("state|st", cell -> States.isKnown(cell)),
  EXIT_CODE("(derived)?exitcode", matching("\\d+:\\d+")),
  /** After the last delimiter of {@code sacct -p}. */
  NOTHING("", String::isEmpty),
  HOSTS("nodelist", matching("[^=]*")),
  RESOURCES(".*[tg]res.*", matching("(.*[=:].*)?")),
  /** Its cells often hold pipes or commas. */
  CHOICE("constraints|features|partition", cell -> true),
  NAME("(job)?name", cell -> true),
  PATH("workdir", matching("(?s)(/.*)?")),
  COMMAND("submitline", matching("(?s)(\\S*(sbatch|srun|salloc).*)?")),
  TEXT(".*comment|extra|reason|command|container|std(in|out|err)|wckey", cell -> true),
  WORD(".*", matching("\\S*"));

  /** The cost of a cell that does not look its part; more than any doubt between texts. */
  static final int MISFIT = 1 << 12;

  static final int IMPOSSIBLE = 1 << 28;

  private static final Predicate<String> PART_OF_HOSTS = matching("(?=.*\\d)[-\\w.\\[\\]]+");

  private final Pattern headings;

  @SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
  private final Predicate<String> fits;

  CellKind(String headings, Predicate<String> fits) {
    this.headings = Pattern.compile(headings);
    this.fits = fits;
  }

  static CellKind of(String heading) {
    String key = NamedColumns.key(heading);
    return Stream.of(values())
        .filter(kind -> kind.headings.matcher(key).matches())
        .findFirst()
        .orElse(WORD);
  }

  /** Whether users write it, so that it may hold anything, line ends included. */
  boolean isText() {
    return this == NAME || this == PATH || this == COMMAND || this == TEXT;
  }

  int costToOpen(String piece) {
    return fits.test(piece.strip()) ? 0 : MISFIT;
  }

  /** Of taking one more piece into a cell. In doubt, a list gets it first, and then the name. */
  int costToExtend(String delimiter, String piece) {
    boolean comma = delimiter.equals(",");
    return switch (this) {
      case HOSTS -> comma && PART_OF_HOSTS.test(piece) ? 0 : delimiter.equals(" ") ? 2 : IMPOSSIBLE;
      case RESOURCES -> comma && piece.contains("=") ? 0 : IMPOSSIBLE;
      case STATE -> delimiter.equals(" ") ? MISFIT / 2 : IMPOSSIBLE;
      case NAME -> 1;
      case CHOICE, PATH, COMMAND, TEXT -> 2;
      default -> IMPOSSIBLE;
    };
  }

  private static boolean isDate(String cell) {
    return cell.isEmpty()
        || NamedColumns.isNothing(cell)
        || (cell.chars().anyMatch(Character::isDigit) && Dates.looksLike(cell));
  }

  private static Predicate<String> matching(String expression) {
    return Pattern.compile(expression).asMatchPredicate();
  }
}
