package weft.trial;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/** A case's truth beside its diagnosis. Both are read as plain JSON, whoever wrote them. */
record Outcome(JsonNode truth, JsonNode findings) {
  static final String NONE = "none";
  private static final double WAIT_TOLERANCE = 0.1;

  static Outcome read(Path folder) throws IOException {
    ObjectMapper json = new ObjectMapper();
    return new Outcome(
        json.readTree(folder.resolve("truth.json").toFile()),
        json.readTree(folder.resolve("diagnosis.json").toFile()).required("findings"));
  }

  String origin() {
    return truth.required("origin").asText();
  }

  String planted() {
    return truth.required("cause").asText();
  }

  String named() {
    return findings.isEmpty() ? NONE : findings.get(0).required("cause").asText();
  }

  boolean isHealthy() {
    return planted().equals(NONE);
  }

  boolean isRight() {
    return named().equals(planted());
  }

  String band() {
    double severity = truth.path("severity").asDouble();
    if (isHealthy()) {
      return "healthy";
    }
    return severity < 0.2 ? "mild" : severity < 0.35 ? "moderate" : "severe";
  }

  boolean hasWait() {
    return truth.hasNonNull("wait_s");
  }

  boolean measuresWait() {
    double planted = truth.path("wait_s").asDouble();
    return Math.abs(finding().path("lost_s").asDouble() - planted) <= WAIT_TOLERANCE * planted;
  }

  boolean blamesRightly() {
    return ranks(finding()).equals(ranks(truth));
  }

  /** The first of the planted cause, or a node with no fields. */
  private JsonNode finding() {
    for (JsonNode finding : findings) {
      if (finding.path("cause").asText().equals(planted())) {
        return finding;
      }
    }
    return MissingNode.getInstance();
  }

  private static Set<Integer> ranks(JsonNode holder) {
    Set<Integer> ranks = new TreeSet<>();
    holder.path("ranks").forEach(rank -> ranks.add(rank.asInt()));
    return ranks;
  }
}
