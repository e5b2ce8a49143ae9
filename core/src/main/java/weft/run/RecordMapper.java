package weft.run;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a record of each result row, column by component; or a plain value of a lone column. */
final class RecordMapper<T> {
  private final Class<T> type;
  private final Class<?>[] components;
  private final @Nullable Constructor<T> constructor;

  RecordMapper(Class<T> type) {
    this.type = type;
    if (!type.isRecord()) {
      components = new Class<?>[] {type};
      constructor = null;
      return;
    }
    components =
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      constructor = type.getDeclaredConstructor(components);
      constructor.setAccessible(true);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("a record has its canonical constructor", e);
    }
  }

  T map(ResultSet row) throws SQLException {
    Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(row, i + 1, components[i]);
    }
    try {
      return constructor == null ? type.cast(values[0]) : constructor.newInstance(values);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new IllegalStateException(Arrays.toString(values) + " is no " + type.getName(), e);
    }
  }

  private static @Nullable Object value(ResultSet row, int column, Class<?> type)
      throws SQLException {
    Object value;
    if (type == long.class || type == Long.class) {
      value = row.getLong(column);
    } else if (type == int.class || type == Integer.class) {
      value = row.getInt(column);
    } else if (type == double.class || type == Double.class) {
      value = row.getDouble(column);
    } else if (type == String.class) {
      value = row.getString(column);
    } else {
      value = row.getObject(column);
    }
    return row.wasNull() ? null : value;
  }
}
