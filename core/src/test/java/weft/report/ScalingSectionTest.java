package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.fit.Modeler;
import weft.run.Dataset;
import weft.run.RunWriter;
import weft.run.TestRuns;
import weft.scaling.Point;
import weft.scaling.Selection;
import weft.table.MeasurementRow;
import weft.table.RowSink;

class ScalingSectionTest {
  @TempDir Path folder;

  @Test
  void showsJobsOfSeveralSizesAsAStudyAndNotAsOneJob() {
    try (Dataset data = Dataset.open(job("a", 4), job("b", 8), job("c", 16))) {
      Page page = Report.page(data);

      assertThat(page.sections()).extracting(Section.Content::id).containsExactly("scaling");
      assertThat(page.heading().facts())
          .contains(new Heading.Fact("Runs", "3"), new Heading.Fact("p", "4, 8, 16"))
          .extracting(Heading.Fact::name)
          .doesNotContain("Ranks", "Duration");
      assertThat(page.html()).contains("too few points", "p=32");
    }
  }

  @Test
  void saysThatALogOfAStudyIsIncomplete() {
    Path partial = folder.resolve("partial");
    try (RunWriter writer = RunWriter.create(partial, List.of(), Map.of(), false)) {
      writer.addSource(
          "darshan",
          List.of(),
          "partial",
          sink -> {
            new SyntheticJob(16, 4).addTo(sink);
            sink.warn("the POSIX module is incomplete");
          });
      writer.commit();
    }

    try (Dataset data = Dataset.open(job("a", 4), job("b", 8), partial)) {
      assertThat(Report.page(data).findings())
          .singleElement()
          .matches(finding -> finding.warning())
          .asString()
          .contains("the POSIX module is incomplete");
    }
  }

  @Test
  void showsJobsOfOneSizeAsUsualAndRefusesAPointThatTheyLack() {
    try (Dataset data = Dataset.open(job("a", 4), job("b", 4))) {
      assertThat(Report.page(data).sections())
          .extracting(Section.Content::id)
          .contains("time")
          .doesNotContain("scaling");
      Modelling asked =
          new Modelling(Selection.ALL, List.of(Point.parse("q=9")), Modeler.weft(), Map.of());
      assertThatThrownBy(() -> Report.write(data, folder.resolve("page.html"), asked))
          .hasMessageContaining("no parameter q");
    }
  }

  @Test
  void staysSmallWithThousandsOfCallPathsAndKeepsTheCheapOneThatGrows() {
    try (Dataset data = Dataset.open(TestRuns.write(folder.resolve("wide"), this::addWideStudy))) {
      Page page = Report.page(data);

      assertThat(page.html().getBytes(StandardCharsets.UTF_8).length).isLessThan(10_000_000);
      ScalingSection.Metric time =
          ((ScalingSection.Scaling) page.sections().get(0).data()).metrics().get(0);
      assertThat(time.count()).isEqualTo(4001);
      assertThat(time.lines().get(0).callpath()).endsWith("4000");
      assertThat(time.lines().get(time.lines().size() - 1).callpath()).isEqualTo("grows");
    }
  }

  private void addWideStudy(RowSink sink) {
    for (int p = 2; p <= 32; p *= 2) {
      String point = "{\"p\":" + p + "}";
      for (int i = 1; i <= 4000; i++) {
        sink.add(new MeasurementRow(point, "<".repeat(500) + i, "time", i));
      }
      sink.add(new MeasurementRow(point, "grows", "time", 1e-9 * p * p));
    }
  }

  private Path job(String name, int ranks) {
    Path run = folder.resolve(name);
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), false)) {
      writer.addSource("recording", List.of(), name, new SyntheticJob(ranks, 4)::addTo);
      writer.commit();
    }
    return run;
  }
}
