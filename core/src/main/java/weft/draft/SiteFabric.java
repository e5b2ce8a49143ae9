package weft.draft;

import java.nio.file.Path;
import java.util.List;
import weft.WeftException;
import weft.fabric.FatTree;
import weft.run.Dataset;
import weft.run.FabricFiles;
import weft.run.Inputs;
import weft.source.InputFile;
import weft.source.Source;
import weft.topology.OpenFabric;

/**
 * A fabric, opened just as a scenario that names it will open it.
 *
 * @param names a spec, or absolute paths, since a draft may be saved anywhere
 */
public record SiteFabric(List<String> names, OpenFabric opened) {
  private static final String LARGEST =
      "SELECT run FROM nodes GROUP BY run, source_id ORDER BY count(guid) DESC, count(*) DESC, run";

  public static SiteFabric named(List<String> given) {
    List<String> names = given.stream().map(SiteFabric::absolute).toList();
    return new SiteFabric(names, OpenFabric.of(names));
  }

  /** The fabric's own files among the inputs, or else the run that holds it. */
  public static SiteFabric among(Inputs inputs, Dataset data) {
    List<Source> sources = FabricFiles.among(inputs).sources();
    if (!sources.isEmpty()) {
      List<InputFile> files = sources.get(0).files();
      if (files.stream().anyMatch(file -> !file.name().equals(file.path().toString()))) {
        throw new WeftException("a scenario names its fabric's file; save the piped fabric as one");
      }
      return named(files.stream().map(file -> file.path().toString()).toList());
    }
    List<String> members = data.members().stream().map(Dataset.Member::name).toList();
    return data.list(String.class, LARGEST).stream()
        .map(members::indexOf)
        .filter(index -> index < inputs.runs().size())
        .findFirst()
        .map(index -> named(List.of(inputs.runs().get(index).toString())))
        .orElseThrow(
            () ->
                new WeftException(
                    "the input holds no fabric; add the output of ibnetdiscover or iblinkinfo, or a"
                        + " topology.conf"));
  }

  private static String absolute(String name) {
    if (name.equals("-")) {
      throw new WeftException("a scenario names its fabric's file; save the piped fabric as one");
    }
    return FatTree.isSpec(name) ? name : Path.of(name).toAbsolutePath().toString();
  }
}
