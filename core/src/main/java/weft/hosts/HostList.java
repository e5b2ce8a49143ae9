package weft.hosts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's host lists, such as {@code oss[01-04,07],mds1}. */
public final class HostList {
  public static final int MAX_HOSTS = 1 << 17;

  private static final int MAX_NAME = 255;
  private static final Pattern RANGE =
      Pattern.compile("\\s*(\\d{1,18})(?:\\s*-\\s*(\\d{1,18}))?\\s*");
  private static final Pattern NUMBERED = Pattern.compile("(.*\\D|)(\\d{1,18})");

  private HostList() {}

  /**
   * The names in the order given. A range is padded to the width of its first number.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static List<String> expand(String list) {
    List<List<Part>> terms = terms(list);
    requireFew(terms.stream().mapToLong(HostList::size).sum());
    List<String> hosts = new ArrayList<>();
    terms.forEach(term -> addNames("", term, hosts));
    return List.copyOf(hosts);
  }

  /** Text, which has no ranges, or a bracket. */
  private record Part(String text, List<Range> ranges) {}

  private record Range(long first, long last, int width) {}

  /** A short list of the distinct names, sorted. */
  public static String compress(Collection<String> hosts) {
    Map<Stem, List<String>> groups = new LinkedHashMap<>();
    for (String host : HostNames.sortedBy(Set.copyOf(hosts), name -> name)) {
      Matcher name = NUMBERED.matcher(host);
      boolean numbered = name.matches();
      groups
          .computeIfAbsent(
              new Stem(numbered ? name.group(1) : host, numbered), s -> new ArrayList<>())
          .add(numbered ? name.group(2) : "");
    }
    StringJoiner list = new StringJoiner(",");
    groups.forEach(
        (stem, numbers) ->
            list.add(stem.text() + (numbers.size() == 1 ? numbers.get(0) : ranges(numbers))));
    return list.toString();
  }

  private record Stem(String text, boolean numbered) {}

  private static String ranges(List<String> numbers) {
    StringJoiner ranges = new StringJoiner(",", "[", "]");
    int next = 0;
    while (next < numbers.size()) {
      String first = numbers.get(next);
      String last = numbers.get(next++);
      while (next < numbers.size()
          && numbers.get(next).equals(padded(Long.parseLong(last) + 1, first.length()))) {
        last = numbers.get(next++);
      }
      ranges.add(first.equals(last) ? first : first + "-" + last);
    }
    return ranges.toString();
  }

  private static boolean separates(char c) {
    return c == ',' || Character.isWhitespace(c);
  }

  /** A part is a bracket with its content, or the text up to the next bracket. */
  private static int endOfPart(String list, int start) {
    int end = start;
    if (list.charAt(start) == '[') {
      end = list.indexOf(']', start) + 1;
    } else {
      while (end < list.length()
          && !separates(list.charAt(end))
          && "[]".indexOf(list.charAt(end)) < 0) {
        end++;
      }
    }
    if (end <= start) {
      throw new IllegalArgumentException("a bracket of the host list has no partner");
    }
    return end;
  }

  /** Takes the list apart, so that its size is known before any name is made. */
  private static List<List<Part>> terms(String list) {
    List<List<Part>> terms = new ArrayList<>();
    for (int at = 0; at < list.length(); at++) {
      List<Part> term = new ArrayList<>();
      int nameLength = 0;
      while (at < list.length() && !separates(list.charAt(at))) {
        int end = endOfPart(list, at);
        String text = list.substring(at, end);
        List<Range> ranges = text.startsWith("[") ? rangesIn(text) : List.of();
        nameLength += ranges.isEmpty() ? text.length() : ranges.get(0).width;
        if (nameLength > MAX_NAME) {
          throw new IllegalArgumentException(
              "a host's name is longer than " + MAX_NAME + " characters");
        }
        term.add(new Part(text, ranges));
        at = end;
      }
      if (!term.isEmpty()) {
        terms.add(term);
        requireFew(terms.size());
      }
    }
    return terms;
  }

  private static List<Range> rangesIn(String bracket) {
    List<Range> ranges = new ArrayList<>();
    for (String item : bracket.substring(1, bracket.length() - 1).split(",", MAX_HOSTS + 1)) {
      requireFew(ranges.size() + 1L);
      Matcher range = RANGE.matcher(item);
      boolean valid = range.matches();
      long first = valid ? Long.parseLong(range.group(1)) : 0;
      long last = valid && range.group(2) != null ? Long.parseLong(range.group(2)) : first;
      if (!valid || last < first) {
        throw new IllegalArgumentException("'" + item + "' is not a rising range such as 01-16");
      }
      requireFew(last - first + 1);
      ranges.add(new Range(first, last, range.group(1).length()));
    }
    return ranges;
  }

  private static long size(List<Part> term) {
    long size = 1;
    for (Part part : term) {
      size *= Math.max(1, part.ranges.stream().mapToLong(r -> r.last - r.first + 1).sum());
      requireFew(size);
    }
    return size;
  }

  private static void addNames(String head, List<Part> rest, List<String> hosts) {
    if (rest.isEmpty()) {
      hosts.add(head);
      return;
    }
    Part part = rest.get(0);
    List<Part> further = rest.subList(1, rest.size());
    if (part.ranges.isEmpty()) {
      addNames(head + part.text, further, hosts);
    }
    for (Range range : part.ranges) {
      for (long number = range.first; number <= range.last; number++) {
        addNames(head + padded(number, range.width), further, hosts);
      }
    }
  }

  private static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  private static void requireFew(long count) {
    if (count > MAX_HOSTS) {
      throw new IllegalArgumentException("the host list has more than " + MAX_HOSTS + " names");
    }
  }
}
