package weft.source.capture.mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Handshake;

/**
 * What openib puts in the private data of connection management.
 *
 * @param clientRank {@link Peer#NO_RANK} if the snap length cut it off, as 256 does
 * @param clientIndex the server's number for the client, alike on all queue pairs between the two
 */
record OpenibHandshake(
    int jobId, int serverRank, int clientRank, int clientIndex, boolean fromClient) {
  // A request starts with the header of the RDMA connection manager.
  private static final int REQUEST_AT = 36;
  private static final int INDEX_AT = 2;
  private static final int JOB_AT = 7;
  private static final int RANK_AT = 11;
  private static final int BYTES = 15;

  /** Null if there is no such data. Other protocols' data may pass for it. */
  static @Nullable OpenibHandshake of(Flow flow) {
    Handshake handshake = flow.handshake();
    if (handshake == null || handshake.replyData().limit() < BYTES) {
      return null;
    }
    ByteBuffer reply = handshake.replyData().duplicate().order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer request = handshake.requestData().duplicate().order(ByteOrder.LITTLE_ENDIAN);
    int jobId = reply.getInt(JOB_AT);
    int serverRank = reply.getInt(RANK_AT);
    if (jobId == Peer.NO_JOB || !Peer.isRank(serverRank)) {
      return null;
    }
    int clientRank = Peer.NO_RANK;
    if (request.limit() >= REQUEST_AT + BYTES) {
      clientRank = request.getInt(REQUEST_AT + RANK_AT);
      if (request.getInt(REQUEST_AT + JOB_AT) != jobId || !Peer.isRank(clientRank)) {
        return null;
      }
    }
    return new OpenibHandshake(
        jobId, serverRank, clientRank, reply.getInt(INDEX_AT), handshake.fromClient());
  }

  int senderRank() {
    return fromClient ? clientRank : serverRank;
  }
}
