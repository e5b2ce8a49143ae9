package weft.topology;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.fabric.FatTree;
import weft.run.Dataset;
import weft.run.FabricFiles;
import weft.run.Inputs;
import weft.source.HostClocks;
import weft.source.Source;
import weft.table.LinkRow;
import weft.table.NodeRow;

/**
 * A fabric as the user named it.
 *
 * @param warnings what was skipped or assumed, such as routes that had to be computed
 */
public record OpenFabric(Fabric fabric, List<String> warnings) {
  private static final String SOURCES =
      """
      SELECT run, source_id FROM nodes WHERE %s GROUP BY ALL
      ORDER BY count(guid) DESC, count(*) DESC, run, source_id
      """;

  private record Origin(String run, int sourceId) {}

  /** Opens a spec such as {@code fat-tree:radix=16}, or files, folders or a run. */
  public static OpenFabric of(List<String> names) {
    return of(names, Inputs::find);
  }

  /** The same, with the caller's way to find files, which may know a folder or a format. */
  public static OpenFabric of(List<String> names, Function<List<Path>, Inputs> finder) {
    if (names.isEmpty()) {
      throw new WeftException(
          "no fabric is named; give its files, or a spec such as fat-tree:radix=16");
    }
    if (names.stream().anyMatch(FatTree::isSpec)) {
      if (names.size() > 1) {
        throw new WeftException(
            "a generated fabric stands alone; give either one fat-tree: or files");
      }
      return new OpenFabric(FatTree.parse(names.get(0)), List.of());
    }
    Inputs inputs = finder.apply(names.stream().map(Path::of).toList());
    FabricFiles files = FabricFiles.among(inputs);
    if (!files.sources().isEmpty()) {
      return read(files);
    }
    if (inputs.runs().isEmpty()) {
      throw noFabric(names.get(0));
    }
    try (Dataset data = Dataset.open(inputs.runs().toArray(Path[]::new))) {
      OpenFabric stored = in(data).orElseThrow(() -> noFabric(names.get(0)));
      return new OpenFabric(stored.fabric, joined(data.warnings(), stored.warnings));
    }
  }

  /** The fabric that a data set holds; of several, the largest. Its own warnings are left out. */
  public static Optional<OpenFabric> in(Dataset data) {
    return largest(data, "true");
  }

  /** The same, of the fabrics that this run can have used. */
  public static Optional<OpenFabric> around(Dataset data, String run) {
    return largest(data, data.sameWorld(run, "run"));
  }

  private static Optional<OpenFabric> largest(Dataset data, String condition) {
    List<Origin> origins = data.list(Origin.class, SOURCES.formatted(condition));
    if (origins.isEmpty()) {
      return Optional.empty();
    }
    FabricRows rows = new FabricRows();
    Object[] origin = {origins.get(0).run, origins.get(0).sourceId};
    String where = " WHERE run = ? AND source_id = ?";
    data.forEach(NodeRow.class, rows::add, "FROM nodes" + where, origin);
    data.forEach(LinkRow.class, rows::add, "FROM links" + where, origin);
    StoredRoutes.read(data, origins.get(0).run, origins.get(0).sourceId, rows);
    if (origins.size() > 1) {
      rows.warn(
          "the input holds %d fabrics; Weft took the largest, of %s"
              .formatted(origins.size(), origin[0]));
    }
    Fabric fabric = rows.build();
    return Optional.of(new OpenFabric(fabric, rows.warnings()));
  }

  private static OpenFabric read(FabricFiles files) {
    FabricRows rows = new FabricRows();
    Source source = files.sources().get(0);
    source.read(HostClocks.AGREEING, rows);
    String name = source.files().get(0).name();
    if (rows.isEmpty()) {
      List<String> causes = rows.warnings();
      throw causes.isEmpty() ? noFabric(name) : new WeftException(causes.get(causes.size() - 1));
    }
    for (Source other : files.sources().subList(1, files.sources().size())) {
      rows.warn(
          "skipped %s, since %s gives the fabric already"
              .formatted(other.files().get(0).name(), name));
    }
    Fabric fabric = rows.build();
    return new OpenFabric(fabric, joined(files.warnings(), rows.warnings()));
  }

  private static List<String> joined(List<String> first, List<String> second) {
    List<String> all = new ArrayList<>(first);
    all.addAll(second);
    return List.copyOf(all);
  }

  private static WeftException noFabric(String name) {
    return new WeftException(
        name
            + " holds no fabric; give the output of ibnetdiscover or iblinkinfo, or a topology.conf");
  }
}
