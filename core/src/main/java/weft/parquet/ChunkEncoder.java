package weft.parquet;

import com.github.luben.zstd.Zstd;
import java.util.List;
import weft.table.Column;

/**
 * Encodes one column of a row group as a data page, after a dictionary page if it holds text. The
 * numbers of struct fields are those of parquet.thrift. Keeps its buffers between chunks.
 */
final class ChunkEncoder {
  private static final int DATA_PAGE = 0;
  private static final int DICTIONARY_PAGE = 2;
  private static final int ZSTD = 6;
  private static final int ZSTD_LEVEL = 1;

  private final Bytes page = new Bytes();
  private final Bytes levelBytes = new Bytes();
  private byte[] compressed = new byte[0];
  private long[] known = new long[0];
  private long[] levels = new long[0];
  private int knownCount;
  private long least;
  private long most;
  private long uncompressedBytes;

  /** Parquet's number for the physical type. */
  static int physical(Column.Type type) {
    return switch (type) {
      case BOOLEAN -> 0;
      case INTEGER -> 1;
      case BIGINT -> 2;
      case DOUBLE -> 5;
      case VARCHAR -> 6;
    };
  }

  /** Takes the cells of the next chunk, adding {@code shift} to those that are not NULL. */
  void load(long[] cells, int rows, long shift) {
    if (known.length < rows + Byte.SIZE) {
      known = new long[rows + Byte.SIZE];
      levels = new long[rows + Byte.SIZE];
    }
    int count = 0;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = 0; row < rows; row++) {
      if (cells[row] != Cells.NULL) {
        long value = cells[row] + shift;
        known[count++] = value;
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
    }
    knownCount = count;
    least = min;
    most = max;
    levelBytes.clear();
    if (count == 0 || count == rows) {
      Encodings.repeated(levelBytes, count == 0 ? 0 : 1, rows, 1);
    } else {
      for (int row = 0; row < rows; row++) {
        levels[row] = cells[row] == Cells.NULL ? 0 : 1;
      }
      Encodings.packed(levelBytes, levels, rows, 1);
    }
  }

  /** The largest value loaded, or {@link Cells#NULL}. */
  long most() {
    return most;
  }

  /**
   * Appends the loaded chunk to {@code out}, whose first byte will lie at {@code offset} in the
   * file.
   *
   * @return its ColumnChunk
   */
  Struct write(
      String name, Column.Type type, int rows, Dictionary dictionary, Bytes out, long offset) {
    long start = offset + out.size();
    uncompressedBytes = 0;
    boolean indexed = type == Column.Type.VARCHAR && knownCount > 0;
    if (indexed) {
      Struct detail = new Struct().i32(1, dictionary.size()).i32(2, Encodings.PLAIN);
      writePage(dictionary.page(), DICTIONARY_PAGE, 7, detail, out);
    }
    long dataStart = offset + out.size();
    page.clear();
    page.fixed(levelBytes.size(), Integer.BYTES).add(levelBytes.array(), levelBytes.size());
    int encoding = knownCount == 0 ? Encodings.PLAIN : encodeValues(type);
    Struct header =
        new Struct().i32(1, rows).i32(2, encoding).i32(3, Encodings.RLE).i32(4, Encodings.RLE);
    writePage(page, DATA_PAGE, 5, header, out);

    Struct meta =
        new Struct()
            .i32(1, physical(type))
            .i32s(
                2,
                indexed
                    ? List.of(Encodings.PLAIN, Encodings.RLE, encoding)
                    : List.of(Encodings.RLE, encoding))
            .texts(3, List.of(name))
            .i32(4, ZSTD)
            .i64(5, rows)
            .i64(6, uncompressedBytes)
            .i64(7, offset + out.size() - start)
            .i64(9, dataStart);
    if (indexed) {
      meta.i64(11, start);
    }
    return new Struct().i64(2, start).struct(3, meta.struct(12, statistics(type, rows)));
  }

  long uncompressedBytes() {
    return uncompressedBytes;
  }

  private int encodeValues(Column.Type type) {
    return switch (type) {
      case INTEGER, BIGINT -> {
        Encodings.deltas(page, known, knownCount, type == Column.Type.INTEGER);
        yield Encodings.DELTA_BINARY_PACKED;
      }
      case BOOLEAN, DOUBLE -> {
        page.pack(known, 0, knownCount, type == Column.Type.BOOLEAN ? 1 : Long.SIZE);
        yield Encodings.PLAIN;
      }
      case VARCHAR -> {
        // Indices that keep to byte boundaries repeat as bytes, which zstd can see.
        int width = most < 1 << 4 ? 4 : most < 1 << 8 ? 8 : most < 1 << 16 ? 16 : 24;
        page.add(width);
        if (least == most) {
          Encodings.repeated(page, most, knownCount, width);
        } else {
          Encodings.packed(page, known, knownCount, width);
        }
        yield Encodings.RLE_DICTIONARY;
      }
    };
  }

  private void writePage(Bytes body, int pageType, int detailField, Struct detail, Bytes out) {
    int bound = (int) Zstd.compressBound(body.size());
    if (compressed.length < bound) {
      compressed = new byte[bound];
    }
    int size =
        (int)
            Zstd.compressByteArray(compressed, 0, bound, body.array(), 0, body.size(), ZSTD_LEVEL);
    int before = out.size();
    new Struct()
        .i32(1, pageType)
        .i32(2, body.size())
        .i32(3, size)
        .struct(detailField, detail)
        .writeTo(out);
    uncompressedBytes += out.size() - before + body.size();
    out.add(compressed, size);
  }

  /** Bounds let a query skip row groups by time or endpoint. */
  private Struct statistics(Column.Type type, int rows) {
    Struct statistics = new Struct().i64(3, rows - knownCount);
    if (knownCount > 0 && (type == Column.Type.INTEGER || type == Column.Type.BIGINT)) {
      int size = type == Column.Type.INTEGER ? Integer.BYTES : Long.BYTES;
      statistics.plain(5, most, size).plain(6, least, size);
    }
    return statistics;
  }
}
