package weft.source.capture.mpi;

import weft.source.capture.transport.Message;

/** One way to read the payloads of one flow. It must take any bytes, and allocate nothing. */
interface Layout {
  /** Tells {@code reading} what the message means, unless it does not fit. */
  Fit read(Message message, Reading reading);
}
