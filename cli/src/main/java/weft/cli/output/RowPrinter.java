package weft.cli.output;

/** Prints rows as they come. The output is whole after {@link #close}. */
public interface RowPrinter<T> extends AutoCloseable {
  void print(T row);

  @Override
  void close();
}
