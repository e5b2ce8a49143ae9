package weft.source.capture.mpi;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.source.Detail;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.Message;
import weft.source.capture.transport.UpperLayer;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.RowSink;

/** Writes the endpoints and messages of one capture. Memory grows with flows alone. */
public final class MessageLayer implements UpperLayer {
  private static final String ORIGIN = "wire";
  private static final int MAX_ROWS = 400_000;

  private final MessageLog log;
  private final UcxSetup setup = new UcxSetup();
  private final Doubts doubts;
  private final Tracks tracks;

  public MessageLayer(Detail detail) {
    log = detail == Detail.ALL ? new MessageLog(MAX_ROWS) : MessageLog.ofTotals();
    doubts = new Doubts(detail != Detail.PACKETS);
    tracks = new Tracks(log, setup);
  }

  @Override
  public void message(Message message) {
    if (!message.flow().isManagement()) {
      tracks.current(message.flow()).take(message);
    }
  }

  @Override
  public Placement finish(Connections connections, RowSink sink) {
    // Flows without messages need tracks too.
    connections.flows().forEach(tracks::latest);
    Verdicts.settle(tracks, connections);
    List<Job> jobs = findJobs(connections);
    Endpoints endpoints = new Endpoints(sink, connections.span(), setup);
    for (int i = 0; i < jobs.size(); i++) {
      endpoints.addRanks(jobs.get(i), Integer.toString(i + 1));
    }
    writeMessages(endpoints, sink);
    noteDoubts(jobs, endpoints, connections);
    doubts.warn(sink, log);
    return flow -> endpoints.of(tracks.latest(flow));
  }

  /** Those with known ranks. */
  private List<Job> findJobs(Connections connections) {
    List<Track> mpi = tracks.all().stream().filter(Track::isMpi).toList();
    Identities.establish(mpi, tracks, connections);
    List<Job> jobs = Jobs.of(mpi).stream().filter(job -> !job.ranks().isEmpty()).toList();
    jobs.forEach(job -> doubts.noteInferredRanks(Ranks.resolve(job)));
    return Jobs.withStraysAdopted(jobs).stream().filter(Ranks::arePlausible).toList();
  }

  private void writeMessages(Endpoints endpoints, RowSink sink) {
    Ends[] byChannel = new Ends[log.channels()];
    for (Track track : tracks.all()) {
      Ends ends = endpoints.of(track);
      Reading verdict = track.verdict();
      if (verdict == null) {
        track.candidates().forEach(Reading::discard);
        byChannel[track.plainChannel()] = ends;
      } else {
        byChannel[verdict.forwardChannel()] = ends;
        byChannel[verdict.backwardChannel()] =
            new Ends(/* src= */ ends.dst(), /* dst= */ ends.src());
      }
    }
    log.forEach(
        (channel, timeNs, kind, tag, count, bytes) ->
            sink.add(row(byChannel[channel], timeNs, kind, tag, count, bytes)));
  }

  private static MessageRow row(
      Ends ends, long timeNs, MessageKind kind, int tag, long count, long bytes) {
    return new MessageRow(
        ends.src(),
        ends.dst(),
        timeNs,
        null,
        count,
        bytes,
        tag == MessageLog.NO_TAG ? null : tag,
        null,
        kind.label(),
        ORIGIN,
        null,
        null,
        null,
        null);
  }

  private void noteDoubts(List<Job> jobs, Endpoints endpoints, Connections connections) {
    Set<Address> shared = new HashSet<>();
    jobs.forEach(job -> shared.addAll(job.sharedAddresses()));
    for (Track track : tracks.all()) {
      boolean restsOnPairing = !track.isAnnounced() && shared.contains(track.flow().destination());
      double confidence =
          connections
              .partnerOf(track.flow())
              .filter(partner -> restsOnPairing)
              .map(Connections.Partner::confidence)
              .orElse(1.0);
      doubts.note(track, endpoints.areRanks(track), confidence);
    }
  }
}
