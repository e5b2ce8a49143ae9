package weft.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.cli.output.JsonObject;
import weft.topology.FabricSummary;
import weft.topology.Finding;
import weft.units.Human;

@Command(
    name = "summary",
    header = "Count a fabric's parts, and find slow, narrow or missing links and bad routes.",
    description = {
      "Example: weft fabric summary fat-tree:radix=36,pods=4,taper=2",
      "",
      "oversubscription is the rate of the hosts over that of the links up, at the worst leaf or"
          + " level. JSON lists every place of a finding."
    })
final class FabricSummaryCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin private FabricOptions files;
  @Mixin private FormatOption output;

  private record Item(String name, @Nullable Object value) {}

  @Override
  public void run() {
    FabricSummary summary = FabricSummary.of(files.open());
    PrintWriter out = spec.commandLine().getOut();
    List<Item> items = items(summary);
    switch (output.format()) {
      case TABLE -> Format.printLines(lines(items, summary.findings()), out);
      case CSV -> {
        summary.findings().forEach(each -> items.add(new Item(each.kind().label(), each.text())));
        output.print(
            List.of(Field.plain("item", Item::name), Field.plain("value", Item::value)), items);
      }
      case JSON -> {
        JsonObject object = new JsonObject();
        items.forEach(item -> object.with(item.name, item.value));
        object.printWith(
            "findings", summary.findings().stream().map(FabricSummaryCommand::json), out);
      }
    }
  }

  private static List<Item> items(FabricSummary summary) {
    return new ArrayList<>(
        List.of(
            new Item("switches", summary.switches()),
            new Item("adapters", summary.adapters()),
            new Item("links", summary.links()),
            new Item("levels", summary.levels()),
            new Item("oversubscription", summary.oversubscription()),
            new Item("hosts", summary.hosts()),
            new Item("unnamed_adapters", summary.unnamedAdapters()),
            new Item("routes", summary.hasTables() ? "tables" : "computed")));
  }

  private static List<String> lines(List<Item> items, List<Finding> findings) {
    List<String> lines = new ArrayList<>();
    items.forEach(item -> lines.add("%-18s%s".formatted(item.name, readable(item.value))));
    lines.add("");
    findings.forEach(finding -> lines.add("- " + finding.text() + "."));
    if (findings.isEmpty()) {
      lines.add("No findings.");
    }
    return lines;
  }

  private static String readable(@Nullable Object value) {
    if (value instanceof Double ratio) {
      return Human.number(ratio) + ":1";
    }
    if (value instanceof Number count) {
      return Human.count(count.longValue());
    }
    return value == null ? "-" : value.toString();
  }

  private static JsonObject json(Finding finding) {
    return new JsonObject()
        .with("kind", finding.kind().label())
        .with("count", finding.count())
        .with("text", finding.text())
        .with("places", finding.places());
  }
}
