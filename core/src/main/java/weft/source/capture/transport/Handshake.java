package weft.source.capture.transport;

import java.nio.ByteBuffer;

/**
 * What connection management said about a flow's connection.
 *
 * @param port the server's, or {@link #NO_PORT} if the service id holds none
 * @param fromClient whether the flow's source sent the request
 * @param requestData the request's private data, from byte 164 of its datagram, as far as captured;
 *     read it by index
 * @param replyData the same of the reply, from byte 60
 */
public record Handshake(
    int port, boolean fromClient, ByteBuffer requestData, ByteBuffer replyData) {
  public static final int NO_PORT = -1;
}
