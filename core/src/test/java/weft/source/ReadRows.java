package weft.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.table.ProfileRow;
import weft.table.Row;
import weft.table.RowSink;

/** What a format reads from some files, without a store. */
public final class ReadRows implements RowSink {
  public final List<String> warnings = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  public static ReadRows of(SourceFormat format, Path... files) {
    ReadRows read = new ReadRows();
    for (Source source : format.group(Arrays.stream(files).map(InputFile::new).toList())) {
      source.read(HostClocks.AGREEING, read);
    }
    return read;
  }

  public <T extends Row> List<T> all(Class<T> type) {
    return rows.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public List<ProfileRow> profile(String api, String name) {
    return all(ProfileRow.class).stream()
        .filter(row -> row.api().equals(api) && row.name().equals(name))
        .toList();
  }

  @Override
  public void add(Row row) {
    rows.add(row);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }
}
