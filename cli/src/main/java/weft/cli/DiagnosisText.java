package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.Paragraph;
import weft.diagnose.Diagnosis;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Delay;
import weft.diagnose.time.Job;
import weft.diagnose.time.RankTime;
import weft.hosts.HostList;
import weft.hosts.RankSet;
import weft.units.Human;

/** One job's diagnosis for a terminal: the findings, then the time that they rest on. */
final class DiagnosisText {
  private static final int BAR_COLUMNS = 30;
  private static final int MOST_NAMED = 6;
  private static final int MOST_ORIGINS = 5;

  /** Of the run. A part below it is not worth a line. */
  private static final double LEAST_SHOWN = 0.005;

  private record Part(String name, ToDoubleFunction<RankTime> ns) {}

  private static final List<Part> PARTS =
      List.of(
          new Part("compute", RankTime::computeNs),
          new Part("waiting for senders", RankTime::lateSenderNs),
          new Part("waiting for receivers", RankTime::lateReceiverNs),
          new Part("waiting in collectives", RankTime::collectiveNs),
          new Part("transfer", RankTime::transferNs),
          new Part("I/O", RankTime::ioNs),
          new Part("MPI start and end", RankTime::startupNs));

  private final Diagnosis diagnosis;
  private final Subject subject;
  private final boolean oneOfSeveral;
  private final List<String> lines = new ArrayList<>();

  DiagnosisText(Diagnosis diagnosis, boolean oneOfSeveral) {
    this.diagnosis = diagnosis;
    this.oneOfSeveral = oneOfSeveral;
    subject = diagnosis.subject();
  }

  /** The findings, and what could not be judged. */
  List<String> verdict() {
    lines.add(heading());
    if (diagnosis.findings().isEmpty()) {
      lines.add("");
      paragraph(
          "",
          diagnosis.healthy()
              ? "No findings: no known cause cost %d%% of the run or more."
                  .formatted(Math.round(100 * Subject.LEAST_SHARE))
              : "No findings, but not all of the run could be judged.");
    }
    for (int at = 0; at < diagnosis.findings().size(); at++) {
      finding(at + 1, diagnosis.findings().get(at));
    }
    sentences("Not judged", subject.gaps());
    return lines;
  }

  List<String> lines() {
    verdict();
    if (!subject.job().ranks().isEmpty() && hasTimeInCalls()) {
      timeSplit();
      origins();
    }
    sentences("Notes", subject.notes());
    return lines;
  }

  /** Without any, as in a capture, the whole run would pass for compute. */
  private boolean hasTimeInCalls() {
    return PARTS.stream().skip(1).anyMatch(part -> subject.split().meanNs(part.ns) > 0);
  }

  private String heading() {
    Job job = subject.job();
    String name = job.run() + (oneOfSeveral && job.name() != null ? ", job " + job.name() : "");
    int hosts = Finding.hosts(job.ranks()).size();
    return "%s: %s%s%s"
        .formatted(
            name,
            job.ranks().isEmpty() ? "" : Human.count(job.ranks().size(), "rank"),
            hosts == 0 ? "" : " on " + Human.count(hosts, "host"),
            (job.ranks().isEmpty() ? "" : ", ") + time(subject.durationNs()));
  }

  private void finding(int number, Finding finding) {
    lines.add("");
    lines.add(
        "%d. %s cost %s, %s of the run (%s confidence)"
            .formatted(
                number,
                finding.cause().label(),
                time(finding.lostNs()),
                Human.share(subject.share(finding.lostNs())),
                finding.confidence().label()));
    List<String> where = new ArrayList<>();
    if (!finding.ranks().isEmpty()) {
      where.add(RankSet.of(finding.ranks()).describe(MOST_NAMED));
    }
    if (!finding.hosts().isEmpty()) {
      List<String> hosts = finding.hosts();
      where.add(
          "on " + (hosts.size() > MOST_NAMED ? hosts.size() + " hosts" : HostList.compress(hosts)));
    }
    where.add(
        "from %s to %s"
            .formatted(
                time((double) subject.sinceStartNs(finding.range().startNs())),
                time((double) subject.sinceStartNs(finding.range().endNs()))));
    paragraph("   Where     ", String.join(" ", where));
    paragraph("   Evidence  ", finding.evidence());
    paragraph("   Advice    ", finding.advice());
  }

  private void timeSplit() {
    lines.add("");
    lines.add("Time of the mean rank");
    for (Part part : PARTS) {
      double ns = subject.split().meanNs(part.ns);
      double share = subject.share(ns);
      if (share >= LEAST_SHOWN) {
        String figures = "  %-22s %8s %6s  ".formatted(part.name, time(ns), Human.share(share));
        int room = Math.max(0, Math.min(BAR_COLUMNS, Paragraph.COLUMNS - figures.length()));
        lines.add(
            (figures + "█".repeat((int) Math.round(room * Math.min(1, share)))).stripTrailing());
      }
    }
  }

  private void origins() {
    int ranks = subject.job().ranks().size();
    List<Delay> delays = diagnosis.origins(MOST_ORIGINS);
    if (delays.isEmpty()) {
      return;
    }
    List<Field<Delay>> fields =
        List.of(
            Field.number("waiting", delay -> delay.causedNs() / ranks, DiagnosisText::time),
            Field.plain("rank", delay -> delay.rank().rank()),
            Field.plain("host", delay -> delay.rank().host()),
            Field.plain("began in", DiagnosisText::describe));
    lines.add("");
    lines.add("Where the waits began");
    Format.tableLines(fields, delays).forEach(line -> lines.add("  " + line));
  }

  private void sentences(String heading, List<String> sentences) {
    if (!sentences.isEmpty()) {
      lines.add("");
      lines.add(heading);
      sentences.forEach(sentence -> paragraph("  - ", sentence));
    }
  }

  private void paragraph(String label, String text) {
    lines.addAll(Paragraph.lines(label, text));
  }

  private static String describe(Delay delay) {
    return (delay.activity() == Activity.COMPUTE ? "compute before " : "") + delay.place();
  }

  private static String time(double ns) {
    return Human.duration(ns / 1e9);
  }
}
