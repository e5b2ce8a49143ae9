package weft.run;

import java.util.ArrayList;
import java.util.List;
import weft.source.Source;
import weft.source.ibnet.InfinibandFormat;
import weft.source.slurm.SlurmTopologyFormat;

/** The raw files among some inputs that describe a fabric, which can be read without a run. */
public record FabricFiles(List<Source> sources, List<String> warnings) {
  /** InfiniBand's own account comes first, since Slurm's says less. */
  public static FabricFiles among(Inputs inputs) {
    List<Source> sources = new ArrayList<>();
    for (String name : List.of(InfinibandFormat.NAME, SlurmTopologyFormat.NAME)) {
      inputs
          .files()
          .forEach(
              (format, files) -> {
                if (format.name().equals(name)) {
                  sources.addAll(format.group(files));
                }
              });
    }
    return new FabricFiles(List.copyOf(sources), inputs.skippedWarning().stream().toList());
  }
}
