package weft.parquet;

import java.nio.charset.StandardCharsets;
import java.util.List;

/** A struct in Thrift's compact protocol. Fields are added by rising id, in steps below 16. */
final class Struct {
  private static final int I32 = 5;
  private static final int I64 = 6;
  private static final int BINARY = 8;
  private static final int LIST = 9;
  private static final int STRUCT = 12;
  private static final int LONG_LIST = 15;

  private final Bytes bytes = new Bytes();
  private int lastId;

  Struct i32(int id, int value) {
    field(id, I32).zigzag(value);
    return this;
  }

  Struct i64(int id, long value) {
    field(id, I64).zigzag(value);
    return this;
  }

  Struct text(int id, String value) {
    putText(field(id, BINARY), value);
    return this;
  }

  /** A number as the bytes of its plain encoding. */
  Struct plain(int id, long value, int size) {
    field(id, BINARY).varint(size).fixed(value, size);
    return this;
  }

  Struct struct(int id, Struct value) {
    value.writeTo(field(id, STRUCT));
    return this;
  }

  Struct structs(int id, List<Struct> values) {
    list(id, STRUCT, values.size());
    values.forEach(value -> value.writeTo(bytes));
    return this;
  }

  Struct i32s(int id, List<Integer> values) {
    list(id, I32, values.size());
    values.forEach(bytes::zigzag);
    return this;
  }

  Struct texts(int id, List<String> values) {
    list(id, BINARY, values.size());
    values.forEach(value -> putText(bytes, value));
    return this;
  }

  void writeTo(Bytes out) {
    out.add(bytes.array(), bytes.size()).add(0);
  }

  private Bytes field(int id, int type) {
    bytes.add((id - lastId) << 4 | type);
    lastId = id;
    return bytes;
  }

  private void list(int id, int type, int size) {
    field(id, LIST).add(Math.min(size, LONG_LIST) << 4 | type);
    if (size >= LONG_LIST) {
      bytes.varint(size);
    }
  }

  private static void putText(Bytes out, String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    out.varint(utf8.length).add(utf8, utf8.length);
  }
}
