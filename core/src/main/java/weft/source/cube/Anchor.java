package weft.source.cube;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.BoundedReader;

/** What a profile's {@code anchor.xml} says: its metrics, call tree and locations. */
final class Anchor {
  private static final int MAX_XML_CHARS = 1 << 30;
  private static final int MAX_CALLPATH_CHARS = 1 << 26;
  private static final int MAX_LOCATIONS = 1 << 22;
  // A call tree this deep would pass the limit on its call paths.
  private static final int MAX_DEPTH = 10_000;
  private static final int UNLIMITED = 0;

  record Metric(String id, String name, String type, boolean inclusive) {}

  private final List<Metric> metrics = new ArrayList<>();
  private final Map<String, String> regions = new HashMap<>();
  private final CallTree tree = new CallTree();
  private final List<String> open = new ArrayList<>();
  private final IntArrayList openNodes = IntArrayList.of(CallTree.NONE);
  private String id = "";
  private String name = "";
  private String type = "";
  private boolean inclusive;
  private long callpathChars;
  private int locations;
  private int processes;

  private Anchor() {}

  static Anchor read(Reader text) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Since Java 24 the defaults refuse 100 levels, and 100,000 escapes such as a template's "<".
    factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", UNLIMITED);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", UNLIMITED);
    Anchor anchor = new Anchor();
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(new BoundedReader(text, MAX_XML_CHARS));
      while (xml.hasNext()) {
        switch (xml.next()) {
          case XMLStreamConstants.START_ELEMENT -> anchor.start(xml);
          case XMLStreamConstants.END_ELEMENT -> anchor.end();
          default -> {}
        }
      }
    } catch (XMLStreamException e) {
      String place = e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNumber();
      throw new IOException("its anchor.xml is malformed" + place, e);
    }
    if (anchor.locations == 0 || anchor.locations > MAX_LOCATIONS) {
      throw new IOException("it has " + anchor.locations + " locations, not 1 to 4,194,304");
    }
    return anchor;
  }

  /** Without those nested in another, which are parts of it. */
  List<Metric> metrics() {
    return metrics;
  }

  CallTree tree() {
    return tree;
  }

  /** The threads of all processes. */
  int locations() {
    return locations;
  }

  int processes() {
    return processes;
  }

  private void start(XMLStreamReader xml) throws XMLStreamException, IOException {
    String element = xml.getLocalName();
    String parent = outer(1);
    boolean inMetric = parent.equals("metric") && outer(2).equals("metrics");
    if (inMetric && element.equals("uniq_name")) {
      name = xml.getElementText();
    } else if (inMetric && element.equals("dtype")) {
      type = xml.getElementText().strip();
    } else if (parent.equals("region") && element.equals("name")) {
      regions.put(id, xml.getElementText());
    } else if (parent.equals("locationgroup") && element.equals("type")) {
      processes += xml.getElementText().strip().equals("process") ? 1 : 0;
    } else {
      open.add(element);
      enter(xml, element, parent);
    }
  }

  private void enter(XMLStreamReader xml, String element, String parent) throws IOException {
    if (element.equals("region") || (element.equals("metric") && parent.equals("metrics"))) {
      id = String.valueOf(xml.getAttributeValue(null, "id"));
      inclusive = "INCLUSIVE".equals(xml.getAttributeValue(null, "type"));
    } else if (element.equals("cnode")) {
      String region = regions.get(xml.getAttributeValue(null, "calleeId"));
      if (region == null) {
        throw new IOException("its call tree has a region that it does not define");
      }
      openNodes.push(tree.add(openNodes.topInt(), region));
      callpathChars += tree.callpath(openNodes.topInt()).length();
      if (callpathChars > MAX_CALLPATH_CHARS) {
        throw new IOException("its call paths take more than 64 MiB; filter the measurement");
      }
    } else if (element.equals("location") || element.equals("thread")) {
      locations++;
    } else if (element.equals("process")) {
      processes++;
    }
  }

  private void end() {
    String element = open.remove(open.size() - 1);
    if (element.equals("cnode")) {
      openNodes.popInt();
    } else if (element.equals("metric") && outer(1).equals("metrics")) {
      metrics.add(new Metric(id, name, type, inclusive));
    }
  }

  private String outer(int steps) {
    return open.size() < steps ? "" : open.get(open.size() - steps);
  }
}
