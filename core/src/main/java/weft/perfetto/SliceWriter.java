package weft.perfetto;

import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import weft.perfetto.Wire.Annotation;
import weft.perfetto.Wire.Event;
import weft.perfetto.Wire.Interned;
import weft.perfetto.Wire.Packet;

/**
 * Writes the slices of one track, in order of time, with each text stored once. Arguments are given
 * before the {@link #begin} that they belong to.
 */
final class SliceWriter {
  /** Past this many texts, such as file names, a new sequence starts with none. */
  private static final int MAX_TEXTS = 1 << 16;

  private final TraceStream trace;
  private final int track;
  private final Proto packet = new Proto();
  private final Proto event = new Proto();
  private final Proto annotation = new Proto();
  private final Proto entry = new Proto();
  private final Proto newTexts = new Proto();
  private final Texts categories = new Texts(Interned.CATEGORIES);
  private final Texts names = new Texts(Interned.EVENT_NAMES);
  private final Texts keys = new Texts(Interned.ANNOTATION_NAMES);
  private final Texts values = new Texts(Interned.ANNOTATION_STRINGS);
  private boolean hasNewTexts;
  private int textCount;
  private int sequence;
  private long sequenceNs;
  private long lastNs;

  SliceWriter(TraceStream trace, int track) {
    this.trace = trace;
    this.track = track;
    lastNs = trace.originNs();
    restart();
  }

  void argument(String key, long value) {
    event.message(Event.ANNOTATIONS, named(key).varint(Annotation.INT, value));
  }

  void argument(String key, String value) {
    event.message(Event.ANNOTATIONS, named(key).varint(Annotation.STRING_IID, values.id(value)));
  }

  void argument(String key, Map<String, Long> members) {
    Proto dictionary = new Proto().varint(Annotation.NAME_IID, keys.id(key));
    members.forEach(
        (name, value) ->
            dictionary.message(Annotation.DICT_ENTRIES, named(name).varint(Annotation.INT, value)));
    event.message(Event.ANNOTATIONS, dictionary);
  }

  void flag(String key) {
    event.message(Event.ANNOTATIONS, named(key).varint(Annotation.BOOL, 1));
  }

  void begin(long timeNs, String category, String name, LongList arrowsOut) {
    event
        .varint(Event.CATEGORY_IIDS, categories.id(category))
        .varint(Event.NAME_IID, names.id(name));
    write(Event.SLICE_BEGIN, timeNs, Event.FLOW_IDS, arrowsOut);
    if (textCount > MAX_TEXTS) {
      restart();
    }
  }

  /** Arrows end here, as Perfetto drops one that ends at a beginning before its own. */
  void end(long timeNs, LongList arrowsIn) {
    write(Event.SLICE_END, timeNs, Event.TERMINATING_FLOW_IDS, arrowsIn);
  }

  private void write(int type, long timeNs, int arrowField, LongList arrows) {
    event.varint(Event.TYPE, type);
    for (int i = 0; i < arrows.size(); i++) {
      event.fixed64(arrowField, arrows.getLong(i));
    }
    if (hasNewTexts) {
      packet.message(Packet.INTERNED_DATA, newTexts);
      hasNewTexts = false;
    }
    lastNs = Math.max(lastNs, timeNs);
    packet
        .varint(Packet.TIMESTAMP, trace.timestamp(lastNs, sequenceNs))
        .message(Packet.TRACK_EVENT, event);
    trace.write(sequence, packet.varint(Packet.SEQUENCE_FLAGS, Packet.NEEDS_STATE));
    sequenceNs = lastNs;
  }

  private Proto named(String key) {
    return annotation.varint(Annotation.NAME_IID, keys.id(key));
  }

  private void restart() {
    sequence = trace.newSequence(track);
    sequenceNs = trace.originNs();
    List.of(categories, names, keys, values).forEach(texts -> texts.ids.clear());
    textCount = 0;
  }

  /** One of the sequence's tables of interned text. */
  private final class Texts {
    private final int field;
    private final Object2IntMap<String> ids = new Object2IntOpenHashMap<>();

    Texts(int field) {
      this.field = field;
    }

    int id(String text) {
      int id = ids.getInt(text);
      if (id == 0) {
        id = ids.size() + 1;
        ids.put(text, id);
        newTexts.message(
            field, entry.varint(Interned.ENTRY_IID, id).text(Interned.ENTRY_TEXT, text));
        hasNewTexts = true;
        textCount++;
      }
      return id;
    }
  }
}
