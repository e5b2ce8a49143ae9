package weft.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;

/** For the JSON files that Weft writes itself and later holds whole. */
public final class BoundedJson {
  public static final int MOST_MIB = 64;
  public static final int MOST_BYTES = MOST_MIB << 20;
  private static final int MOST_TOKENS = 8_000_000;
  private static final int MOST_DEPTH = 100;

  private BoundedJson() {}

  /** Its parsers throw a {@code StreamConstraintsException} past a limit. */
  public static JsonFactory factory() {
    return JsonFactory.builder()
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxDocumentLength(MOST_BYTES)
                .maxStringLength(MOST_BYTES)
                .maxTokenCount(MOST_TOKENS)
                .maxNestingDepth(MOST_DEPTH)
                .build())
        .build();
  }
}
