package weft.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Looks counters up by name in {@code counters.tsv}, from which the sampler has its sets too. */
public final class Catalog {
  /** Begins the name of a device that is one process, as in {@code pid:4711}. */
  public static final String PROCESS_DEVICE = "pid:";

  /** Begins the names of the sums over a host's processes, which each launch starts from zero. */
  public static final String JOB_SUM = "job_";

  private static final int NAME = 3;
  private static final int TYPE = 4;
  private static final int UNIT = 5;
  private static final int MEANING = 6;

  // Ports report data in 4-byte words, whatever the link's width.
  private static final BigDecimal BYTES_PER_WORD = BigDecimal.valueOf(4);
  private static final BigDecimal SECONDS_PER_MICROSECOND = new BigDecimal("0.000001");
  private static final BigDecimal SECONDS_PER_NANOSECOND = new BigDecimal("0.000000001");

  private record Rule(Pattern names, Counter counter) {}

  private static final Map<String, Counter> KNOWN = new ConcurrentHashMap<>();
  private static final List<Rule> RULES = new ArrayList<>();

  static {
    resource().lines().filter(line -> !line.startsWith("#")).forEach(Catalog::add);
  }

  private Catalog() {}

  /** A name that the catalogue lacks is taken for a plain 64-bit count. */
  public static Counter counter(String name) {
    return KNOWN.computeIfAbsent(name, Catalog::byRule);
  }

  private static Counter byRule(String name) {
    return RULES.stream()
        .filter(rule -> rule.names().matcher(name).matches())
        .findFirst()
        .orElseThrow()
        .counter();
  }

  private static void add(String line) {
    String[] fields = line.split("\t", -1);
    String regex = fields[NAME].replace("*", ".*").replace('?', '.');
    if (regex.contains(".") || regex.contains("[")) {
      RULES.add(new Rule(Pattern.compile(regex, Pattern.DOTALL), parse(fields)));
    } else {
      KNOWN.put(fields[NAME], parse(fields));
    }
  }

  private static Counter parse(String[] fields) {
    String[] words = fields[TYPE].split(" ", -1);
    Counter.Type type =
        switch (words[0]) {
          case "wraps" -> Counter.Type.WRAPS;
          case "sticks" -> Counter.Type.SATURATES;
          default -> Counter.Type.GAUGE;
        };
    int bits = type == Counter.Type.GAUGE ? Long.SIZE : Integer.parseInt(words[1]);
    String meaning = fields[MEANING].equals("-") ? "" : fields[MEANING];
    return switch (fields[UNIT]) {
      case "words" -> new Counter(type, bits, Unit.BYTES, BYTES_PER_WORD, meaning);
      case "us" -> new Counter(type, bits, Unit.SECONDS, SECONDS_PER_MICROSECOND, meaning);
      case "ns" -> new Counter(type, bits, Unit.SECONDS, SECONDS_PER_NANOSECOND, meaning);
      default -> {
        Unit unit = Unit.valueOf(fields[UNIT].toUpperCase(Locale.ROOT));
        yield new Counter(type, bits, unit, BigDecimal.ONE, meaning);
      }
    };
  }

  private static String resource() {
    try (InputStream in = Catalog.class.getResourceAsStream("counters.tsv")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
