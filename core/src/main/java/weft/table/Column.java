package weft.table;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param idSpace set if the column holds an {@link Id}
 * @param accessor reads the column from a row
 */
public record Column(String name, Type type, Id.@Nullable Space idSpace, Method accessor) {
  /** The SQL types in use: all signed, so that Spark reads them unchanged. */
  public enum Type {
    INTEGER,
    BIGINT,
    DOUBLE,
    BOOLEAN,
    VARCHAR
  }

  private static final Map<Class<?>, Type> TYPES =
      Map.of(
          int.class, Type.INTEGER,
          Integer.class, Type.INTEGER,
          long.class, Type.BIGINT,
          Long.class, Type.BIGINT,
          double.class, Type.DOUBLE,
          Double.class, Type.DOUBLE,
          boolean.class, Type.BOOLEAN,
          Boolean.class, Type.BOOLEAN,
          String.class, Type.VARCHAR);

  static Column of(RecordComponent component) {
    Type type = TYPES.get(component.getType());
    if (type == null) {
      throw new IllegalArgumentException("no SQL type for " + component);
    }
    Id id = component.getAnnotation(Id.class);
    String name = component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    return new Column(name, type, id == null ? null : id.value(), component.getAccessor());
  }
}
