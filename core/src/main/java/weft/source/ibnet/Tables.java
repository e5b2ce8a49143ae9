package weft.source.ibnet;

import static weft.source.ibnet.Discovery.pattern;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.source.FabricLines;
import weft.source.InputFile;
import weft.table.RouteRow;
import weft.table.RowSink;
import weft.units.Human;

/** Streams the forwarding tables of ibroute, dump_fts and OpenSM into rows. */
final class Tables {
  static final Pattern HEADER =
      pattern(
          "Unicast lids \\[\\w+-(0x\\p{XDigit}{1,4}|\\d{1,5})\\] of switch .*?guid 0x(\\p{XDigit}{1,16})\\b.*");

  private static final Pattern ENTRY =
      pattern("0x(\\p{XDigit}{4})\\s+(\\d{3})\\b(?:[^']*?portguid 0x(\\p{XDigit}{16}))?");
  private static final int UNREACHABLE = 255;

  /** The adapter ports of one subnet. LIDs mean nothing in another. */
  private record Subnet(Map<Long, String> byGuid, Map<Integer, String> byLid) {}

  private record Entry(@Nullable String destination, int port) {}

  private record Owner(String key, Subnet subnet) {}

  private final RowSink sink;
  private final Map<Long, Owner> owners = new HashMap<>();
  private final Map<String, Integer> digests = new HashMap<>();

  Tables(Iterable<Snapshot> snapshots, RowSink sink) {
    this.sink = sink;
    for (Snapshot snapshot : snapshots) {
      Subnet subnet = new Subnet(new HashMap<>(), new HashMap<>());
      for (Device device : snapshot.devices()) {
        if (device.isSwitch()) {
          owners.put(device.guid(), new Owner(device.key(), subnet));
          continue;
        }
        for (Port port : device.ports.values()) {
          String destination = RouteRow.destination(device.key(), port.number());
          subnet.byGuid.put(port.portGuid(), destination);
          subnet.byLid.put(port.lid(), destination);
        }
      }
    }
  }

  void read(InputFile file) {
    Reading reading = new Reading();
    FabricLines.forEach(file, InfinibandSource.MAX_LINE, sink, reading::line);
    reading.endTable();
    reading.report(file);
  }

  private final class Reading {
    private final Skipped damaged = new Skipped();
    private final Skipped repeated = new Skipped();
    private final Map<String, Integer> entries = new HashMap<>();
    private final Map<Integer, Entry> byLid = new HashMap<>();
    private final Matcher entry = ENTRY.matcher("");
    private @Nullable Owner owner;
    private boolean open;
    private int topLid;
    private int unfinished;
    private int strangers;
    private int superseded;

    void line(String text, int number) {
      if (text.regionMatches(true, 0, "0x", 0, 2)) {
        if (owner != null) {
          entry(owner.subnet, text, number);
        }
      } else if (text.endsWith("lids dumped")) {
        open = false;
        endTable();
      } else if (text.regionMatches(true, 0, "Unicast lids", 0, 12)) {
        endTable();
        Matcher header = HEADER.matcher(text);
        if (header.matches()) {
          owner = owners.get(Port.guid(header.group(2)));
          String top = header.group(1);
          topLid =
              top.matches("\\d+") ? Integer.parseInt(top) : Integer.parseInt(top.substring(2), 16);
        }
        strangers += owner == null ? 1 : 0;
        open = true;
      }
    }

    /** A GUID is preferred: LIDs may have been given out anew since the wiring was listed. */
    private void entry(Subnet subnet, String text, int number) {
      if (!entry.reset(text).lookingAt()) {
        damaged.add(number);
        return;
      }
      int lid = Integer.parseInt(entry.group(1), 16);
      int port = Integer.parseInt(entry.group(2));
      Entry earlier = byLid.get(lid);
      if (earlier != null) {
        repeated.add(number);
        if (earlier.port != port) {
          entries.remove(earlier.destination);
        }
        return;
      }
      String destination =
          entry.group(3) == null || subnet.byGuid.containsKey(0L)
              ? subnet.byLid.get(lid)
              : subnet.byGuid.get(Port.guid(entry.group(3)));
      byLid.put(lid, new Entry(destination, port));
      if (destination != null && port != UNREACHABLE) {
        // With LMC a port has several LIDs, and the first is its base.
        entries.putIfAbsent(destination, port);
      }
    }

    void endTable() {
      // Some switches make ibroute fail after the last entry, in place of its closing line.
      unfinished += open && owner != null && !byLid.containsKey(topLid) ? 1 : 0;
      if (owner != null) {
        String key = owner.key;
        int digest =
            entries.entrySet().stream().mapToInt(e -> e.getKey().hashCode() * e.getValue()).sum();
        Integer earlier = digests.putIfAbsent(key, digest);
        if (earlier == null) {
          entries.forEach((destination, port) -> sink.add(new RouteRow(key, destination, port)));
        } else if (earlier != digest) {
          superseded++;
        }
      }
      owner = null;
      open = false;
      entries.clear();
      byLid.clear();
    }

    void report(InputFile file) {
      damaged.report(file, "that cannot be read", sink);
      repeated.report(file, "with a repeated LID, whose route is unknown where they differ", sink);
      warn(file, unfinished, "%s cut off before the last LID and the closing line");
      warn(file, strangers, "skipped %s of switches that the wiring does not have");
      warn(
          file,
          superseded,
          "skipped %s at odds with one read before; name only the files of one moment");
    }

    private void warn(InputFile file, int tables, String message) {
      if (tables > 0) {
        sink.warn(file.name() + ": " + message.replace("%s", Human.count(tables, "table")));
      }
    }
  }
}
