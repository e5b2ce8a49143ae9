import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import weft.cli.Main;

/** Runs the commands in one process, which is quicker. Arguments: SEEDS SEEDS_TO_PREDICT. */
public class Seeds {
  static int failures;

  public static void main(String[] args) {
    for (int seed = 1; seed <= Integer.parseInt(args[0]); seed++) {
      String[] planted =
          weft("simulate --campaign -o site --force --format csv --seed " + seed).get(1).split(",");
      String app = weft("exposure site --format csv").get(1).split(",")[0];
      expect(seed, "the aggressor ranks first", app.equals(planted[3]));
      String link = weft("events site --by link").get(1).split("  ")[0];
      expect(
          seed,
          "the bad link ranks first",
          Set.of(link.split(" <-> ")).equals(Set.of(planted[4].split(" - "))));
      if (seed <= Integer.parseInt(args[1])) {
        List<String> lines = weft("predict congestion site");
        lines.stream().filter(line -> line.matches("\\w+( +[\\d.,]+){8}")).forEach(System.out::println);
        expect(seed, "the predictor beats both baselines", lines.toString().contains("beats both"));
      }
    }
    weft("scenario site --at 2025-03-20T14:00 --servers node[424-431] --largest 4 -o draft.toml");
    weft("interference draft.toml --seeds 2");
    weft("advise draft.toml --seeds 2");
    System.out.println("ok: interference and advise take a draft as it is");
    System.exit(failures == 0 ? 0 : 1);
  }

  static void expect(int seed, String claim, boolean holds) {
    System.out.println((holds ? "ok" : "FAILED") + ": seed " + seed + ": " + claim);
    failures += holds ? 0 : 1;
  }

  static List<String> weft(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    if (Main.run(new PrintWriter(out), new PrintWriter(err), line.split(" ")) != 0) {
      throw new IllegalStateException("weft " + line + ": " + err);
    }
    return out.toString().lines().toList();
  }
}
