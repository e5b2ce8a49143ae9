package weft.source.ibnet;

import java.util.List;
import weft.source.Detail;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** The output of ibnetdiscover, iblinkinfo, ibroute and dump_fts; OpenSM's tables; name maps. */
public final class InfinibandFormat implements SourceFormat {
  public static final String NAME = "infiniband";

  private final boolean byMoment;

  public InfinibandFormat() {
    this(false);
  }

  private InfinibandFormat(boolean byMoment) {
    this.byMoment = byMoment;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Content.of(file).isPresent();
  }

  @Override
  public String company(InputFile file) {
    return NAME;
  }

  /** Tables and names mean nothing without the wiring, so all files are one source. */
  @Override
  public List<Source> group(List<InputFile> files) {
    List<List<InputFile>> groups = byMoment ? Moments.of(files) : List.of(files);
    return groups.stream().<Source>map(InfinibandSource::new).toList();
  }

  @Override
  public SourceFormat limitedTo(Detail detail) {
    return new InfinibandFormat(detail == Detail.WIRINGS);
  }
}
