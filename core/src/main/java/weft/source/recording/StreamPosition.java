package weft.source.recording;

import java.util.function.Consumer;

/** How far one stream has been read. Passes over what was seen already, and stops at a gap. */
final class StreamPosition {
  private long end;
  private long furthest;
  private boolean garbled;

  /** Gives the block's new records, if it has any, to {@code decoder}. */
  void advance(Block block, BlockReader reader, Consumer<Records> decoder) {
    furthest = Math.max(furthest, block.end());
    if (garbled || block.offset() > end || block.end() <= end) {
      return;
    }
    Records records = reader.records((int) (end - block.offset()));
    try {
      decoder.accept(records);
      end = block.end();
    } catch (Records.Garbled e) {
      garbled = true;
      end = block.end() - records.remaining() - 1;
    }
  }

  boolean isAt(long offset) {
    return !garbled && end == offset;
  }

  long lostBytes() {
    return furthest - end;
  }
}
