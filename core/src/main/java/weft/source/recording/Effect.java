package weft.source.recording;

/**
 * Something that a call did, in the process's own numbers. Which fields count depends on the type.
 *
 * @param type a record type from {@link Records#POST} to {@link Records#FROM_PEER}
 */
record Effect(int type, long operation, int comm, int peer, int tag, long bytes) {
  static Effect read(int type, Records in) {
    return new Effect(type, 0, in.integer() - 1, in.integer() - 1, in.integer(), in.number() - 1);
  }
}
