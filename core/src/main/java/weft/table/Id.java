package weft.table;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a column that holds an id. Each source numbers its ids from 0, and the store shifts them so
 * that sources and runs can be read together.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Id {
  Space value();

  /** What the id refers to. */
  enum Space {
    ENDPOINT,
    COMMUNICATOR
  }
}
