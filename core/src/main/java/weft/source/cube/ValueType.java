package weft.source.cube;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** How a metric stores one number. */
record ValueType(int bytes, boolean unsigned, ToDoubleFunction<ByteBuffer> next) {
  /** Empty for the types that hold several numbers, such as histograms. */
  static Optional<ValueType> named(String dtype) {
    return Optional.ofNullable(
        switch (dtype) {
          case "DOUBLE", "FLOAT", "MINDOUBLE", "MAXDOUBLE" ->
              new ValueType(8, false, ByteBuffer::getDouble);
          case "INT64", "INTEGER", "SIGNED INTEGER" ->
              new ValueType(8, false, in -> (double) in.getLong());
          // The top bit is set only where a counter ran backwards.
          case "UINT64", "UNSIGNED INTEGER" ->
              new ValueType(8, true, in -> (double) Math.max(in.getLong(), 0));
          case "INT32", "INT", "SIGNED INT" -> new ValueType(4, false, ByteBuffer::getInt);
          case "UINT32", "UNSIGNED INT" ->
              new ValueType(4, true, in -> (double) Integer.toUnsignedLong(in.getInt()));
          case "INT16", "SHORT INT", "SIGNED SHORT INT" ->
              new ValueType(2, false, ByteBuffer::getShort);
          case "UINT16", "UNSIGNED SHORT INT" -> new ValueType(2, true, ByteBuffer::getChar);
          case "INT8" -> new ValueType(1, false, ByteBuffer::get);
          case "UINT8", "CHAR" -> new ValueType(1, true, in -> Byte.toUnsignedInt(in.get()));
          default -> null;
        });
  }
}
