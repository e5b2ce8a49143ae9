package weft.source.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PlainSearchTest {
  private static final List<String> ATOMS =
      List.of("a", "b", "ab", " ", "1", ".", "\\d", "\\S", "\\w", "[ab]", "[^a]", "[^ 1]", "\\.");
  private static final List<String> REPEATS =
      List.of(
          "", "", "", "*", "+", "?", "*?", "+?", "??", "*+", "++", "{2}", "{1,2}", "{0,2}?",
          "{2,}");

  private final Random random = new Random(6);

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String expression(int depth) {
    StringBuilder text = new StringBuilder();
    for (int parts = random.nextInt(4); parts >= 0; parts--) {
      text.append(
          switch (random.nextInt(depth == 0 ? 7 : 12)) {
            case 0 -> pick(List.of("^", "$", "|", "(?=a)", "(?=\\S+ |$)"));
            case 7, 8, 9 -> "(" + expression(depth - 1) + ")" + pick(List.of("", "?", "??"));
            case 10, 11 -> "(?:" + expression(depth - 1) + "|" + expression(depth - 1) + ")";
            default -> pick(ATOMS) + pick(REPEATS);
          });
    }
    return text.toString();
  }

  @Test
  void findsWhatJavaFindsWithTheSameGroups() {
    int matches = 0;
    for (int i = 0; i < 3000; i++) {
      String source = pick(List.of("", "^")) + expression(2);
      Matcher java = Pattern.compile(source, Pattern.DOTALL | Pattern.UNIX_LINES).matcher("");
      Search search =
          new PlainSearch(Step.of(Syntax.parse(source).orElseThrow()), java.groupCount());
      for (int j = 0; j < 12; j++) {
        StringBuilder line = new StringBuilder("a");
        random.ints(random.nextInt(20), 0, 7).forEach(c -> line.append("aab 1.é".charAt(c)));
        int end = line.length();
        byte[] bytes = line.append("b").toString().getBytes(StandardCharsets.ISO_8859_1);
        boolean found = java.reset(line).region(1, end).find();
        String what = source + " in '" + line + "'";
        assertThat(search.find(bytes, 1, end)).as(what).isEqualTo(found);
        for (int group = 0; found && group <= java.groupCount(); group++) {
          assertThat(search.end(group)).as(what).isEqualTo(java.end(group));
          assertThat(group == 0 || search.start(group) == java.start(group)).as(what).isTrue();
        }
        assertThat(!found || search.mayBeginWith(end > 1 ? bytes[1] & 0xff : 256))
            .as(what)
            .isTrue();
        matches += found ? 1 : 0;
      }
    }
    assertThat(matches).isBetween(5_000, 31_000);
  }

  @Test
  void leavesAllElseToJava() {
    assertThat(
            List.of(
                "(?i)a", "(ab)+", "\\bx", "(a)\\1", "(?!a)", "(?<=a)", "[a[b]]", "\\p{L}",
                "\\Qa\\E"))
        .allMatch(source -> Syntax.parse(source).isEmpty());
  }
}
