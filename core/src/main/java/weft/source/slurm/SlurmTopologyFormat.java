package weft.source.slurm;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.OneFile;
import weft.source.Pasted;
import weft.source.Source;
import weft.source.SourceFormat;

/** Slurm's topology.conf for trees, which is also what {@code scontrol show topology} prints. */
public final class SlurmTopologyFormat implements SourceFormat {
  public static final String NAME = "slurm-topology";

  private static final Pattern SWITCH = Pattern.compile("(?im)^[ \\t]*SwitchName[ \\t]*=");
  private static final Pattern OTHER_KIND =
      Pattern.compile("(?im)^[ \\t]*(- topology:|BlockName[ \\t]*=)");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean recognizes(InputFile file) {
    return SWITCH.matcher(Pasted.plain(file.headText())).find();
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    return OTHER_KIND.matcher(file.headText()).find()
        ? Optional.of(
            file.name()
                + " is a Slurm topology without SwitchName= lines; for a tree give the output of 'scontrol show topology', or else that of ibnetdiscover")
        : Optional.empty();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, (file, sink) -> new SwitchTree(file, sink).read());
  }
}
