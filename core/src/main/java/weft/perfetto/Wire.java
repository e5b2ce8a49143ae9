package weft.perfetto;

/** The field numbers and values of Perfetto's trace format that Weft uses, by message. */
final class Wire {
  private Wire() {}

  interface Trace {
    int PACKET = 1;
  }

  interface Packet {
    int CLOCK_SNAPSHOT = 6;
    int TIMESTAMP = 8;
    int SEQUENCE_ID = 10;
    int TRACK_EVENT = 11;
    int INTERNED_DATA = 12;
    int SEQUENCE_FLAGS = 13;
    int COMPRESSED_PACKETS = 50;
    int DEFAULTS = 59;
    int TRACK_DESCRIPTOR = 60;

    int STATE_CLEARED = 1;
    int NEEDS_STATE = 2;
  }

  interface Defaults {
    int TRACK_EVENT = 11;
    int TIMESTAMP_CLOCK_ID = 58;
  }

  interface Snapshot {
    int CLOCKS = 1;
  }

  interface Clock {
    int ID = 1;
    int TIMESTAMP = 2;
    int IS_INCREMENTAL = 3;

    int BOOTTIME = 6;
    int OF_SEQUENCE = 64;
  }

  interface Track {
    int UUID = 1;
    int NAME = 2;
    int PROCESS = 3;
    int THREAD = 4;
    int PARENT_UUID = 5;
    int COUNTER = 8;
    int DESCRIPTION = 14;
  }

  /** ProcessDescriptor and ThreadDescriptor. */
  interface Task {
    int PID = 1;
    int TID = 2;
    int THREAD_NAME = 5;
    int PROCESS_NAME = 6;
  }

  interface Counter {
    int UNIT_NAME = 6;
  }

  interface Event {
    int CATEGORY_IIDS = 3;
    int ANNOTATIONS = 4;
    int TYPE = 9;
    int NAME_IID = 10;
    int TRACK_UUID = 11;
    int DOUBLE_COUNTER_VALUE = 44;
    int FLOW_IDS = 47;
    int TERMINATING_FLOW_IDS = 48;

    int SLICE_BEGIN = 1;
    int SLICE_END = 2;
    int COUNTER = 4;
  }

  interface Annotation {
    int NAME_IID = 1;
    int BOOL = 2;
    int INT = 4;
    int DICT_ENTRIES = 11;
    int STRING_IID = 17;
  }

  interface Interned {
    int CATEGORIES = 1;
    int EVENT_NAMES = 2;
    int ANNOTATION_NAMES = 3;
    int ANNOTATION_STRINGS = 29;

    int ENTRY_IID = 1;
    int ENTRY_TEXT = 2;
  }
}
