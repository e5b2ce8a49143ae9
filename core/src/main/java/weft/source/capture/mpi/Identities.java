package weft.source.capture.mpi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Connections;

/** Joins the ends of MPI tracks that envelopes, connection setup or pairing prove to be one. */
final class Identities {
  private record Member(Address address, int jobId, int rank) {}

  private record Client(Address address, Member server, int index) {}

  private record Worker(Address address, long uuid) {}

  private final Map<Worker, Peer> workers = new HashMap<>();
  private final Map<Member, Peer> members = new HashMap<>();
  private final Map<Client, Peer> clients = new HashMap<>();

  private Identities() {}

  /** Goes from the surest evidence to the weakest, since a join never overrules what is known. */
  static void establish(List<Track> mpi, Tracks tracks, Connections connections) {
    Identities identities = new Identities();
    for (Track track : mpi) {
      Reading verdict = track.verdict();
      if (verdict != null) {
        track.sender().claimRank(verdict.worldRank());
        identities.identify(track.sender(), verdict.uuid());
        if (verdict.protocol() == Protocol.OPENIB) {
          identities.readHandshake(track);
        }
      }
    }
    for (Track track : mpi) {
      Track partner = tracks.partnerOf(track, connections);
      if (partner != null && partner.isMpi()) {
        pair(track, partner);
      }
    }
    for (Track track : mpi) {
      identities.enrol(track.sender());
      identities.enrol(track.receiver());
    }
  }

  private void identify(Peer process, long uuid) {
    if (uuid != Peer.NO_UUID && process.claimUuid(uuid)) {
      workers.computeIfAbsent(new Worker(process.address(), uuid), first -> process).join(process);
    }
  }

  private void readHandshake(Track track) {
    OpenibHandshake handshake = OpenibHandshake.of(track.flow());
    if (handshake == null || contradicts(handshake.senderRank(), track.sender())) {
      return;
    }
    Peer client = handshake.fromClient() ? track.sender() : track.receiver();
    Peer server = handshake.fromClient() ? track.receiver() : track.sender();
    client.claimJob(handshake.jobId());
    client.claimRank(handshake.clientRank());
    server.claimJob(handshake.jobId());
    server.claimRank(handshake.serverRank());
    Client key = new Client(client.address(), memberOf(server), handshake.clientIndex());
    clients.computeIfAbsent(key, first -> client).join(client);
  }

  private static boolean contradicts(int rank, Peer process) {
    return rank != Peer.NO_RANK && process.hasRank() && rank != process.rank();
  }

  /** Pairing by acknowledgements can err, so it yields to UCX's own word. */
  private static void pair(Track track, Track partner) {
    if (!(track.isAnnounced() && partner.isAnnounced())
        && track.sender().mayBe(partner.receiver())
        && track.receiver().mayBe(partner.sender())) {
      track.sender().join(partner.receiver());
      track.receiver().join(partner.sender());
    }
  }

  private void enrol(Peer process) {
    if (process.hasRank() && process.jobId() != Peer.NO_JOB) {
      members.computeIfAbsent(memberOf(process), first -> process).join(process);
    }
  }

  private static Member memberOf(Peer process) {
    return new Member(process.address(), process.jobId(), process.rank());
  }
}
