package weft.source.capture.mpi;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import weft.source.capture.transport.Head;
import weft.source.capture.transport.Message;

/** UCX on datagrams. It resends by itself, in packets that the transport takes for new ones. */
final class UcxDatagramLayout implements Layout {
  private static final int ENDPOINT_MASK = 0xFFFFFF;
  private static final int ACTIVE_MESSAGE = 1 << 24;
  private static final int CONTROL = 1 << 29;
  private static final int ID_SHIFT = 27;
  private static final int SEQUENCE_AT = 4;
  private static final int BODY_AT = 8;
  // Two processes have a few endpoints between them. The limit is for payloads that are not UCX.
  private static final int MAX_ENDPOINTS = 64;

  private final Track track;
  private final UcxSetup setup;
  private final UcxMessages messages;
  private final Int2ObjectMap<SequenceWindow> windows = new Int2ObjectOpenHashMap<>(2);

  UcxDatagramLayout(Track track, UcxSetup setup, UcxMessages messages) {
    this.track = track;
    this.setup = setup;
    this.messages = messages;
  }

  @Override
  public Fit read(Message message, Reading reading) {
    Head head = message.head();
    if (head.limit() < BODY_AT) {
      return message.length() < BODY_AT ? Fit.MISFIT : Fit.CUT;
    }
    int word = head.getInt(0);
    if ((word & ACTIVE_MESSAGE) != 0) {
      return window(word & ENDPOINT_MASK).add((short) head.getChar(SEQUENCE_AT))
          ? messages.read(message, word >>> ID_SHIFT, BODY_AT, reading)
          : Fit.BULK;
    }
    if ((word & CONTROL) != 0) {
      return setup.greeting(track, message);
    }
    boolean acknowledgement = message.length() == BODY_AT;
    return acknowledgement ? Fit.POSSIBLE : Fit.MISFIT;
  }

  private SequenceWindow window(int endpoint) {
    SequenceWindow window = windows.get(endpoint);
    if (window == null) {
      if (windows.size() == MAX_ENDPOINTS) {
        windows.clear();
      }
      window = new SequenceWindow();
      windows.put(endpoint, window);
    }
    return window;
  }
}
