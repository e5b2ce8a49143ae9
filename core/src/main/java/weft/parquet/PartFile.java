package weft.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import weft.table.Column;
import weft.table.Id;
import weft.table.Table;

/**
 * One Parquet file of a table, written a row group at a time. It is whole after {@link #finish}.
 */
public final class PartFile implements Closeable {
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
  private static final String RUN = "run";
  private static final String SOURCE_ID = "source_id";
  private static final int OPTIONAL = 1;
  private static final int UTF8 = 0;

  private final FileChannel file;
  private final List<Column> columns;
  private final Stamp stamp;
  private final Dictionary runName = new Dictionary();
  private final ChunkEncoder encoder = new ChunkEncoder();
  private final Bytes pending = new Bytes().add(MAGIC, MAGIC.length);
  private final List<Struct> rowGroups = new ArrayList<>();
  private final Map<Id.Space, Integer> ids = new EnumMap<>(Id.Space.class);
  private long[] zeros = new long[0];
  private long written;
  private long rows;
  private long groupBytes;

  public PartFile(Path path, Table table, Stamp stamp) throws IOException {
    this.file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    this.columns = table.columns();
    this.stamp = stamp;
    runName.indexOf(stamp.run());
  }

  public long rows() {
    return rows;
  }

  /** For each kind of id in the rows, one more than the largest, before the shift. */
  public Map<Id.Space, Integer> ids() {
    return ids;
  }

  public void add(Batch batch) throws IOException {
    int size = batch.size();
    List<Struct> chunks = new ArrayList<>();
    groupBytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Id.Space space = column.idSpace();
      int shift = space == null ? 0 : stamp.idOffsets().getOrDefault(space, 0);
      encoder.load(batch.cells(i).values(), size, shift);
      if (space != null && encoder.most() != Cells.NULL) {
        ids.merge(space, Math.toIntExact(encoder.most() + 1) - shift, Math::max);
      }
      chunks.add(chunk(column.name(), column.type(), size, batch.cells(i).dictionary()));
    }
    zeros = zeros.length < size ? Arrays.copyOf(zeros, size) : zeros;
    encoder.load(zeros, size, 0);
    chunks.add(chunk(RUN, Column.Type.VARCHAR, size, runName));
    encoder.load(zeros, size, stamp.sourceId());
    chunks.add(chunk(SOURCE_ID, Column.Type.INTEGER, size, new Dictionary()));
    rowGroups.add(new Struct().structs(1, chunks).i64(2, groupBytes).i64(3, size));
    rows += size;
    flush();
  }

  /** Writes the footer. */
  public void finish() throws IOException {
    int leaves = columns.size() + 2;
    List<Struct> schema = new ArrayList<>(List.of(new Struct().text(4, "schema").i32(5, leaves)));
    columns.forEach(column -> schema.add(leaf(column.name(), column.type())));
    schema.add(leaf(RUN, Column.Type.VARCHAR));
    schema.add(leaf(SOURCE_ID, Column.Type.INTEGER));
    Struct naturalOrder = new Struct().struct(1, new Struct());
    int start = pending.size();
    new Struct()
        .i32(1, 2)
        .structs(2, schema)
        .i64(3, rows)
        .structs(4, rowGroups)
        .text(6, "weft version 1 (build 1)")
        .structs(7, Collections.nCopies(leaves, naturalOrder))
        .writeTo(pending);
    pending.fixed(pending.size() - start, Integer.BYTES).add(MAGIC, MAGIC.length);
    flush();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private Struct chunk(String name, Column.Type type, int size, Dictionary dictionary) {
    Struct chunk = encoder.write(name, type, size, dictionary, pending, written);
    groupBytes += encoder.uncompressedBytes();
    return chunk;
  }

  private static Struct leaf(String name, Column.Type type) {
    Struct leaf = new Struct().i32(1, ChunkEncoder.physical(type)).i32(3, OPTIONAL).text(4, name);
    return type == Column.Type.VARCHAR ? leaf.i32(6, UTF8) : leaf;
  }

  private void flush() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(pending.array(), 0, pending.size());
    while (bytes.hasRemaining()) {
      written += file.write(bytes);
    }
    pending.clear();
  }
}
