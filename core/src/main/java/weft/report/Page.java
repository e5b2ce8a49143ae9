package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** All that the report shows, as {@code main.js} reads it, and the one HTML file made of it. */
record Page(Heading heading, Bins bins, List<Finding> findings, List<Section.Content> sections) {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
  private static final Pattern SLOT = Pattern.compile("\\$\\{(\\w+)}");
  private static final Pattern IMPORT = Pattern.compile("from \"weft/([\\w/-]+\\.js)\";");

  /**
   * The page's time axis.
   *
   * @param startMs since the epoch, if the axis shows dates; null if it counts seconds
   */
  record Bins(int count, double widthSeconds, @Nullable Long startMs) {}

  String html() {
    Map<String, String> slots =
        Map.of(
            "nonce", UUID.randomUUID().toString(),
            "style", resource("style.css"),
            "echarts", text(ECHARTS),
            "modules", importMap(),
            "report", PageJson.of(this));
    // One pass, so that a slot's name in a user's text is left alone.
    return SLOT.matcher(resource("page.html"))
        .replaceAll(
            slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
  }

  /** The scripts stay modules: the browser links them, from data URLs. */
  private String importMap() {
    ObjectNode map = JsonNodeFactory.instance.objectNode();
    ObjectNode imports = map.putObject("imports");
    addModule(imports, "main.js");
    sections.forEach(section -> addModule(imports, "sections/" + section.id() + ".js"));
    return map.toString();
  }

  private static void addModule(ObjectNode imports, String name) {
    if (!imports.has("weft/" + name)) {
      String source = resource(name);
      String encoded = Base64.getEncoder().encodeToString(source.getBytes(UTF_8));
      imports.put("weft/" + name, "data:text/javascript;base64," + encoded);
      IMPORT.matcher(source).results().forEach(used -> addModule(imports, used.group(1)));
    }
  }

  private static String resource(String name) {
    return text("/weft/report/" + name);
  }

  private static String text(String path) {
    try {
      return IOUtils.resourceToString(path, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
