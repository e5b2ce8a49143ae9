package weft.source.capture.mpi;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.Service;
import weft.table.MessageKind;

/**
 * The messages of one flow between two processes. Until one layout is beyond doubt, all that still
 * fit log what they read, and so does the plain reading, for which each transport message is one
 * message. No message is therefore lost to the time that detection takes.
 */
final class Track {
  private static final int MAX_BUFFER_SEARCHES = 32;

  private final Flow flow;
  private Peer sender;
  private Peer receiver;
  private boolean announced;
  private final MessageLog log;
  private final Buffers buffers;
  private final int plainChannel;
  private final List<Reading> readings = new ArrayList<>();
  private @Nullable Reading verdict;
  private long startNs = Long.MAX_VALUE;
  private long endNs = Long.MIN_VALUE;
  private long plainMessages;
  private boolean hasSends;
  private int bufferSearches;
  private boolean servesRendezvous;

  Track(Flow flow, MessageLog log, UcxSetup setup, Buffers buffers) {
    this.flow = flow;
    this.log = log;
    this.buffers = buffers;
    UcxSetup.Ends ends = setup.claim(flow);
    announced = ends != null && flow.service() != Service.UD;
    sender = ends == null ? new Peer(flow.source()) : ends.sender();
    receiver = ends == null ? new Peer(flow.destination()) : ends.receiver();
    plainChannel = log.newChannel();
    UcxMessages ucx = new UcxMessages(this, setup, buffers);
    if (flow.service() == Service.UD) {
      consider(Protocol.UCX, new UcxDatagramLayout(this, setup, ucx));
    } else if (flow.service() == Service.RC || flow.service() == Service.XRC) {
      // Of two layouts with equal evidence, the earlier prevails.
      consider(Protocol.OPENIB, new OpenibLayout(buffers));
      consider(Protocol.UCX, new UcxConnectedLayout(UcxConnectedLayout.VERBS_PREFIX_BYTES, ucx));
      consider(Protocol.UCX, new UcxConnectedLayout(UcxConnectedLayout.MLX5_PREFIX_BYTES, ucx));
      consider(Protocol.NVME, new NvmeLayout());
      consider(Protocol.NFS, new NfsLayout());
    }
  }

  private void consider(Protocol protocol, Layout layout) {
    readings.add(new Reading(protocol, layout, log));
  }

  void take(Message message) {
    startNs = Math.min(startNs, message.firstNs());
    endNs = Math.max(endNs, message.lastNs());
    if (verdict != null) {
      verdict.take(message);
      return;
    }
    takePlainly(message);
    for (int i = readings.size() - 1; i >= 0; i--) {
      Reading reading = readings.get(i);
      reading.take(message);
      if (reading.isRefuted()) {
        readings.remove(i).discard();
      }
    }
    for (int i = 0; i < readings.size(); i++) {
      if (readings.get(i).isBeyondDoubt()) {
        decide(readings.get(i));
      }
    }
  }

  private void takePlainly(Message message) {
    Operation operation = message.operation();
    hasSends |= operation == Operation.SEND;
    boolean flush = operation != Operation.SEND && message.length() == 0;
    if (operation != Operation.READ_REQUEST && !flush) {
      plainMessages++;
      log.add(
          plainChannel, message.firstNs(), MessageKind.OTHER, MessageLog.NO_TAG, message.length());
    }
    if (!hasSends && message.remoteAddress() != 0 && bufferSearches < MAX_BUFFER_SEARCHES) {
      bufferSearches++;
      servesRendezvous |= buffers.contains(message.remoteAddress());
    }
  }

  void decide(Reading chosen) {
    verdict = chosen;
    if (announced && chosen.protocol() != Protocol.UCX) {
      announced = false;
      sender = new Peer(flow.source());
      receiver = new Peer(flow.destination());
    }
    log.discard(plainChannel);
    readings.remove(chosen);
    readings.forEach(Reading::discard);
    readings.clear();
  }

  /** Null while, or if, no layout prevails. */
  @Nullable Reading verdict() {
    return verdict;
  }

  /** The readings that are neither chosen nor refuted. */
  List<Reading> candidates() {
    return readings;
  }

  boolean isMpi() {
    return verdict != null && verdict.protocol().isMpi();
  }

  /** Whether one of its processes has given way to another with the same queue pair number. */
  boolean isOver() {
    return sender.isRetired() || receiver.isRetired();
  }

  /** Whether UCX's setup named both processes. */
  boolean isAnnounced() {
    return announced;
  }

  boolean hasSends() {
    return hasSends;
  }

  /** Whether it reads or writes memory that an MPI rendezvous offered. */
  boolean servesRendezvous() {
    return servesRendezvous;
  }

  /** Whether it has no transport message, as a flow of acknowledgements alone. */
  boolean isEmpty() {
    return startNs > endNs;
  }

  Flow flow() {
    return flow;
  }

  Peer sender() {
    return sender;
  }

  Peer receiver() {
    return receiver;
  }

  long startNs() {
    return startNs;
  }

  long endNs() {
    return endNs;
  }

  int plainChannel() {
    return plainChannel;
  }

  long plainMessages() {
    return plainMessages;
  }
}
