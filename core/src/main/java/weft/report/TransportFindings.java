package weft.report;

import java.util.ArrayList;
import java.util.List;
import weft.traffic.TransportHealth;
import weft.units.Human;

/** Says how the transport fared. Gaps in a capture are among the run's warnings. */
final class TransportFindings {
  /** Resends that no NAK asked for, and congestion marks, are a warning above this share. */
  private static final double HIGH_SHARE = 0.01;

  private TransportFindings() {}

  static List<Finding> of(TransportHealth health) {
    List<Finding> findings = new ArrayList<>();
    if (health.retransmits() + health.naks() > 0) {
      findings.add(resends(health));
    }
    if (health.rnrNaks() > 0) {
      findings.add(
          Finding.warning(
              "receivers had no buffer ready, and turned packets away with %s."
                  .formatted(Human.count(health.rnrNaks(), "RNR NAK"))));
    }
    if (health.ecnMarked() + health.cnps() > 0) {
      findings.add(congestion(health));
    }
    if (health.pauses() > 0) {
      findings.add(
          Finding.warning(
              "the capture has %s: a port ran short of buffers and asked its neighbour to stop."
                  .formatted(Human.count(health.pauses(), "pause frame"))));
    }
    if (findings.isEmpty()) {
      findings.add(
          Finding.note(
              "The capture shows no resend, NAK, congestion mark or pause in %s."
                  .formatted(Human.count(health.packets(), "RDMA packet"))));
    }
    return findings;
  }

  private static Finding resends(TransportHealth health) {
    String resent = ofPackets(health.retransmits(), health) + " sent again";
    if (health.naks() > 0) {
      return Finding.warning(
          "%s, and receivers sent %s, as they do for a lost, misordered or invalid packet."
              .formatted(resent, Human.count(health.naks(), "NAK")));
    }
    String cause =
        health.rnrNaks() > 0 ? "." : " with no NAK, as happens when an acknowledgement is late.";
    return isHigh(health.retransmits(), health)
        ? Finding.warning(resent + cause)
        : Finding.note(resent + cause);
  }

  private static Finding congestion(TransportHealth health) {
    String notified =
        Human.count(health.cnps(), "congestion notification")
            + " (CNP) asked senders to slow down.";
    String marked =
        ofPackets(health.ecnMarked(), health) + " marked as having met congestion (ECN)";
    String text =
        health.ecnMarked() == 0
            ? notified
            : health.cnps() == 0 ? marked + "." : marked + ", and " + notified;
    return isHigh(Math.max(health.ecnMarked(), health.cnps()), health)
        ? Finding.warning(text)
        : Finding.note(text);
  }

  /** "2 of 400 packets (0.5%) were". */
  private static String ofPackets(long some, TransportHealth health) {
    return "%s of %s (%s) %s"
        .formatted(
            Human.count(some),
            Human.count(health.packets(), "packet"),
            Human.share(some / (double) health.packets()),
            some == 1 ? "was" : "were");
  }

  private static boolean isHigh(long some, TransportHealth health) {
    return some > HIGH_SHARE * (double) health.packets();
  }
}
