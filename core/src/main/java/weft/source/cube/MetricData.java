package weft.source.cube;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Enumeration;
import java.util.function.ObjIntConsumer;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads one metric's {@code N.data}, which has a row for each node in its {@code N.index}. */
final class MetricData {
  private static final String INDEX_MAGIC = "CUBEX.INDEX";
  private static final String DATA_MAGIC = "CUBEX.DATA";
  // After the magic: the number 1 in the writer's byte order, a version and a kind.
  private static final int INDEX_COUNT_AT = INDEX_MAGIC.length() + 4 + 2 + 1;

  private final Anchor anchor;
  private final Anchor.Metric metric;
  private final ValueType type;
  private final ByteOrder order;
  private final int[] nodes;

  MetricData(Anchor anchor, Anchor.Metric metric, ValueType type, byte[] index) throws IOException {
    this.anchor = anchor;
    this.metric = metric;
    this.type = type;
    if (index.length < INDEX_COUNT_AT || !text(index, INDEX_MAGIC.length()).equals(INDEX_MAGIC)) {
      throw damaged("index");
    }
    order = index[INDEX_MAGIC.length()] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    nodes = nodes(ByteBuffer.wrap(index).order(order).position(INDEX_COUNT_AT));
  }

  private int[] nodes(ByteBuffer index) throws IOException {
    int[] all = anchor.tree().order(metric.inclusive());
    if (!index.hasRemaining()) {
      return all;
    }
    if (index.remaining() < 4 || 4L * index.getInt() != index.remaining()) {
      throw damaged("index");
    }
    int[] listed = new int[index.remaining() / 4];
    for (int i = 0; i < listed.length; i++) {
      int position = index.getInt();
      if (position < 0 || position >= all.length || all[position] == CallTree.NONE) {
        throw damaged("index");
      }
      listed[i] = all[position];
      all[position] = CallTree.NONE;
    }
    return listed;
  }

  /** In the order of the index. */
  int[] nodes() {
    return nodes.clone();
  }

  /**
   * Gives each node's exclusive values, one for each location. An inclusive row is held only until
   * the rows of its children have been taken off it.
   */
  void read(InputStream entry, ObjIntConsumer<double[]> rows) throws IOException {
    int[] awaited = awaitedRows();
    double[][] held = new double[awaited.length][];
    try (InputStream in = unpacked(CloseShieldInputStream.wrap(entry))) {
      for (int node : nodes) {
        double[] row = readRow(in);
        int parent = anchor.tree().parent(node);
        if (metric.inclusive() && parent != CallTree.NONE && awaited[parent] > 0) {
          fold(parent, row, -1, held, awaited, rows);
        }
        fold(node, row, 1, held, awaited, rows);
      }
    }
  }

  private int[] awaitedRows() {
    int[] awaited = new int[anchor.tree().size()];
    Arrays.stream(nodes).forEach(node -> awaited[node] = 1);
    if (metric.inclusive()) {
      Arrays.stream(nodes)
          .map(anchor.tree()::parent)
          .filter(parent -> parent != CallTree.NONE && awaited[parent] > 0)
          .forEach(parent -> awaited[parent]++);
    }
    return awaited;
  }

  private void fold(
      int node,
      double[] row,
      int sign,
      double[][] held,
      int[] awaited,
      ObjIntConsumer<double[]> rows) {
    double[] sum = held[node] == null ? new double[row.length] : held[node];
    Arrays.setAll(sum, i -> sum[i] + sign * row[i]);
    held[node] = --awaited[node] > 0 ? sum : null;
    if (awaited[node] == 0) {
      if (type.unsigned()) {
        Arrays.setAll(sum, i -> Math.max(sum[i], 0));
      }
      rows.accept(sum, node);
    }
  }

  private double[] readRow(InputStream in) throws IOException {
    ByteBuffer bytes = take(in, anchor.locations() * type.bytes());
    double[] row = new double[anchor.locations()];
    Arrays.setAll(row, i -> type.next().applyAsDouble(bytes));
    return row;
  }

  /** The compressed form has a table of blocks, each of which is a zlib stream. */
  private InputStream unpacked(InputStream in) throws IOException {
    String magic = text(take(in, DATA_MAGIC.length()).array(), DATA_MAGIC.length());
    if (magic.equals(DATA_MAGIC)) {
      return in;
    }
    if (!(magic + (char) in.read()).equals("Z" + DATA_MAGIC)) {
      throw damaged("data");
    }
    long count = take(in, Long.BYTES).getLong();
    if (count < 0 || count > anchor.tree().size()) {
      throw damaged("data");
    }
    Deque<InputStream> blocks = new ArrayDeque<>();
    for (long block = 0; block < count; block++) {
      long size = take(in, 3 * Long.BYTES).getLong(2 * Long.BYTES);
      if (size > 0) {
        blocks.add(
            BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(size)
                .setPropagateClose(false)
                .get());
      }
    }
    return new SequenceInputStream(inflated(blocks));
  }

  /** One at a time, since each inflater holds memory outside the heap. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
  private static Enumeration<InputStream> inflated(Deque<InputStream> blocks) {
    return new Enumeration<>() {
      @Override
      public boolean hasMoreElements() {
        return !blocks.isEmpty();
      }

      @Override
      public InputStream nextElement() {
        return new InflaterInputStream(blocks.remove());
      }
    };
  }

  private ByteBuffer take(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException("its data of " + metric.name() + " is cut off");
    }
    return ByteBuffer.wrap(bytes).order(order);
  }

  private IOException damaged(String part) {
    return new IOException("its " + part + " of " + metric.name() + " is damaged");
  }

  private static String text(byte[] bytes, int length) {
    return new String(bytes, 0, length, StandardCharsets.US_ASCII);
  }
}
