package weft.source.capture.transport;

import java.util.List;
import java.util.Optional;
import weft.table.TimeRange;

/**
 * What is known when the capture has ended.
 *
 * @param flows by id; also those without messages, such as flows of acknowledgements alone
 * @param partners by flow id: the flow in the other direction of its connection
 * @param span from the first frame of any kind to the last
 */
public record Connections(List<Flow> flows, List<Optional<Partner>> partners, TimeRange span) {
  /**
   * The other direction of a connection. Pairing is mutual.
   *
   * @param confidence 1 if connection management named it; else its share of the votes of
   *     acknowledgements
   */
  public record Partner(Flow flow, double confidence) {}

  public Optional<Partner> partnerOf(Flow flow) {
    return partners.get(flow.id());
  }
}
