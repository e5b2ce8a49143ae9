package weft.source.capture.mpi;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.Flow;
import weft.source.capture.transport.Handshake;

/**
 * Settles the layout of the tracks that were too short to settle it themselves, or that carry only
 * control messages or bulk data. Nothing outweighs payloads that do not fit.
 */
final class Verdicts {
  private record Speaker(Address address, Protocol protocol) {}

  private final Tracks tracks;
  private final Connections connections;
  private final Set<Speaker> speakers = new HashSet<>();
  private final Set<Integer> jobIds = new HashSet<>();

  private Verdicts(Tracks tracks, Connections connections) {
    this.tracks = tracks;
    this.connections = connections;
  }

  static void settle(Tracks tracks, Connections connections) {
    Verdicts verdicts = new Verdicts(tracks, connections);
    tracks.all().forEach(track -> choose(track, Reading::isEstablished));
    tracks.all().forEach(verdicts::learnFrom);
    tracks.all().forEach(verdicts::chooseByCircumstances);
    tracks.all().forEach(verdicts::chooseLikePartner);
  }

  private static void choose(Track track, Predicate<Reading> supported) {
    Reading best = null;
    for (Reading reading : track.candidates()) {
      // A layout that could read none of the headers would hide the traffic.
      boolean eligible = reading.isPossible() && (reading.cut() == 0 || reading.fits() > 0);
      if (eligible && supported.test(reading) && (best == null || reading.outweighs(best))) {
        best = reading;
      }
    }
    if (best != null) {
      track.decide(best);
    }
  }

  private void learnFrom(Track track) {
    Reading verdict = track.verdict();
    if (verdict == null) {
      return;
    }
    speakers.add(new Speaker(track.flow().source(), verdict.protocol()));
    speakers.add(new Speaker(track.flow().destination(), verdict.protocol()));
    OpenibHandshake handshake = OpenibHandshake.of(track.flow());
    if (handshake != null && verdict.protocol() == Protocol.OPENIB) {
      jobIds.add(handshake.jobId());
    }
  }

  private void chooseByCircumstances(Track track) {
    choose(track, reading -> wasSetUpFor(track, reading.protocol()));
    choose(track, reading -> resemblesNeighbours(track, reading));
  }

  private void chooseLikePartner(Track track) {
    Track partner = tracks.partnerOf(track, connections);
    Reading verdict = partner == null ? null : partner.verdict();
    if (verdict != null) {
      choose(track, reading -> reading.protocol() == verdict.protocol());
    }
  }

  private boolean wasSetUpFor(Track track, Protocol protocol) {
    Handshake handshake = track.flow().handshake();
    int port = handshake == null ? Handshake.NO_PORT : handshake.port();
    OpenibHandshake openib = OpenibHandshake.of(track.flow());
    return switch (protocol) {
      case OPENIB -> openib != null && jobIds.contains(openib.jobId());
      case UCX -> track.isAnnounced();
      case NVME -> port == NvmeLayout.PORT;
      case NFS -> port == NfsLayout.PORT;
    };
  }

  /** Whether its addresses are known to speak the protocol, and it looks the part. */
  private boolean resemblesNeighbours(Track track, Reading reading) {
    Flow flow = track.flow();
    boolean source = speakers.contains(new Speaker(flow.source(), reading.protocol()));
    boolean destination = speakers.contains(new Speaker(flow.destination(), reading.protocol()));
    if (reading.fits() > 0) {
      boolean unopposed = reading.misfits() == 0 && !partnerOpposes(track, reading.protocol());
      boolean named = reading.worldRank() != Peer.NO_RANK || reading.evidence() > 0;
      return unopposed && (named ? source || destination : source && destination);
    }
    return reading.protocol().isMpi() && track.servesRendezvous() && source && destination;
  }

  private boolean partnerOpposes(Track track, Protocol protocol) {
    Track partner = tracks.partnerOf(track, connections);
    if (partner == null) {
      return false;
    }
    Reading verdict = partner.verdict();
    return verdict == null
        ? partner.candidates().stream().noneMatch(reading -> reading.protocol() == protocol)
        : verdict.protocol() != protocol;
  }
}
