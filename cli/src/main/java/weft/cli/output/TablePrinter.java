package weft.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Aligned columns with readable units. Long results are aligned in stretches, to bound memory. */
final class TablePrinter<T> implements RowPrinter<T> {
  private static final int ROWS_HELD = 10_000;

  private final List<Field<T>> fields;
  private final PrintWriter out;
  private final List<String[]> held = new ArrayList<>();
  private final int[] widths;
  private final boolean[] numeric;

  TablePrinter(List<Field<T>> fields, PrintWriter out) {
    this.fields = fields;
    this.out = out;
    widths = new int[fields.size()];
    numeric = new boolean[fields.size()];
    hold(fields.stream().map(Field::heading).toArray(String[]::new));
  }

  @Override
  public void print(T row) {
    String[] cells = new String[fields.size()];
    for (int i = 0; i < cells.length; i++) {
      Object value = fields.get(i).value().apply(row);
      numeric[i] |= value instanceof Number;
      cells[i] = value == null ? "-" : fields.get(i).readable().apply(row);
    }
    hold(cells);
    if (held.size() == ROWS_HELD) {
      release();
    }
  }

  @Override
  public void close() {
    release();
  }

  private void hold(String[] cells) {
    for (int i = 0; i < cells.length; i++) {
      cells[i] = TerminalText.plain(cells[i]);
      widths[i] = Math.max(widths[i], cells[i].length());
    }
    held.add(cells);
  }

  private void release() {
    for (String[] cells : held) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < cells.length; i++) {
        String padding = " ".repeat(widths[i] - cells[i].length());
        line.append(numeric[i] ? padding + cells[i] : cells[i] + padding).append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
    held.clear();
  }
}
