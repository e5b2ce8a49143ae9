package weft.merge;

import java.util.ArrayList;
import java.util.List;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.RowSink;

/** Keeps what a merger writes. */
final class Collected implements RowSink {
  final List<MessageRow> messages = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  @Override
  public void add(Row row) {
    messages.add((MessageRow) row);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }
}
