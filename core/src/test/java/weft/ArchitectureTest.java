package weft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layers of docs/architecture.md. */
class ArchitectureTest {
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("table", "units", "hosts", "catalog", "fabric"),
          List.of("source"),
          List.of("parquet", "merge", "run"),
          List.of("fit", "sim", "scenario", "learn"),
          List.of(
              "tally",
              "traffic",
              "counters",
              "phases",
              "diff",
              "scaling",
              "interference",
              "replay",
              "advise",
              "topology",
              "jobs",
              "faults",
              "exposure",
              "diagnose",
              "predict",
              "draft"),
          List.of("report", "perfetto", "prometheus", "extrap"),
          List.of("record", "doctor", "sweep", "monitor", "simulate", "campaign", "archive"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("weft");

  @Test
  void everyPackageHasALayer() {
    String[] all = Stream.concat(Stream.of("weft"), patterns(LAYERS)).toArray(String[]::new);

    classes().should().resideInAnyPackage(all).check(CLASSES);
  }

  @Test
  void noPackageUsesALaterLayer() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(patterns(LAYERS.subList(0, layer)).toArray(String[]::new))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(patterns(LAYERS.subList(layer, LAYERS.size())).toArray(String[]::new))
          .check(CLASSES);
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("weft.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheStoreKnowsDuckDb() {
    noClasses()
        .that()
        .resideOutsideOfPackage("weft.run")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.duckdb..")
        .check(CLASSES);
  }

  private static Stream<String> patterns(List<List<String>> layers) {
    return layers.stream().flatMap(List::stream).map(name -> "weft." + name + "..");
  }
}
