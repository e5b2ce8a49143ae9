package weft.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import weft.cli.output.Format;
import weft.diagnose.Diagnosis;
import weft.diagnose.Digest;
import weft.run.Dataset;
import weft.table.Table;
import weft.units.Human;

/** What follows a recorded job: its findings, then its costliest calls. */
final class RecordSummary {
  /** The diagnosis reads this many in a second or two, and the job's allocation may be waiting. */
  private static final long MOST_CALLS = 1_000_000;

  private RecordSummary() {}

  static void print(Dataset data, int tallyRows, PrintWriter out) {
    Format.printLines(findings(data, run -> Digest.of(run, null)), out);
    TallyCommand.printTop(data, tallyRows, out);
  }

  /** The run is safe by now, and the exit status must stay the job's, whatever happens here. */
  static List<String> findings(Dataset data, Function<Dataset, Digest> diagnosis) {
    try {
      long calls = data.count(Table.CALLS);
      return calls > MOST_CALLS
          ? List.of(
              "'weft diagnose' looks for lost time in these " + Human.count(calls, "call") + ".",
              "")
          : lines(diagnosis.apply(data));
    } catch (RuntimeException | OutOfMemoryError e) {
      return List.of("The diagnosis failed; 'weft diagnose --debug' shows why.", "");
    }
  }

  private static List<String> lines(Digest digest) {
    List<String> lines = new ArrayList<>();
    for (Diagnosis one : digest.diagnoses()) {
      lines.addAll(new DiagnosisText(one, digest.diagnoses().size() > 1).verdict());
      lines.add("");
    }
    if (digest.leftOut() > 0) {
      lines.add("Left to 'weft diagnose': " + Human.count(digest.leftOut(), "shorter job") + ".");
      lines.add("");
    }
    return lines;
  }
}
