package weft.source.capture.mpi;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.Flow;

/** The tracks of a capture. A flow has one, unless its processes give way to others. */
final class Tracks {
  private final MessageLog log;
  private final UcxSetup setup;
  private final Buffers buffers = new Buffers();
  private final List<Track> all = new ArrayList<>();
  private final List<@Nullable Track> byFlow = new ArrayList<>();

  Tracks(MessageLog log, UcxSetup setup) {
    this.log = log;
    this.setup = setup;
  }

  /** The track for a message that arrives now. */
  Track current(Flow flow) {
    Track track = latest(flow);
    return track.isOver() ? start(flow) : track;
  }

  Track latest(Flow flow) {
    while (byFlow.size() <= flow.id()) {
      byFlow.add(null);
    }
    Track track = byFlow.get(flow.id());
    return track == null ? start(flow) : track;
  }

  @Nullable Track partnerOf(Track track, Connections connections) {
    return connections.partnerOf(track.flow()).map(partner -> latest(partner.flow())).orElse(null);
  }

  List<Track> all() {
    return all;
  }

  private Track start(Flow flow) {
    Track track = new Track(flow, log, setup, buffers);
    all.add(track);
    byFlow.set(flow.id(), track);
    return track;
  }
}
