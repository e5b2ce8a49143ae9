package weft.source.cube;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * Writes a profile of two ranks, in which main calls a and then c, and a calls b. Their exclusive
 * times are 1, 2, 8 and 4 on one rank, and three times as much on the other.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer comes from allocate.
record SyntheticCube(ByteOrder order, boolean compressed, String anchor) {
  static final String ANCHOR =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <cube version="4.4"><metrics>
      <metric id="0" type="EXCLUSIVE"><uniq_name>visits</uniq_name><dtype>UINT64</dtype></metric>
      <metric id="1" type="INCLUSIVE"><uniq_name>time</uniq_name><dtype>DOUBLE</dtype></metric>
      <metric id="2" type="EXCLUSIVE"><uniq_name>unused</uniq_name><dtype>DOUBLE</dtype></metric>
      </metrics><program>
      <region id="0"><name>main</name></region><region id="1"><name>a&lt;T&gt;</name></region>
      <region id="2"><name>b</name></region><region id="3"><name>c</name></region>
      <cnode id="9" calleeId="0"><cnode id="7" calleeId="1"><cnode id="0" calleeId="2"/></cnode>
      <cnode id="1" calleeId="3"/></cnode>
      </program><system><systemtreenode>
      <locationgroup><type>process</type><location><type>thread</type></location></locationgroup>
      <locationgroup><type>process</type><location><type>thread</type></location></locationgroup>
      </systemtreenode></system></cube>
      """;
  static final SyntheticCube PLAIN = new SyntheticCube(ByteOrder.LITTLE_ENDIAN, false, ANCHOR);

  SyntheticCube with(String otherAnchor) {
    return new SyntheticCube(order, compressed, otherAnchor);
  }

  Path write(Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve("profile.cubex");
    List<ByteBuffer> times = new ArrayList<>();
    for (double inclusive : new double[] {15, 6, 8, 4}) {
      times.add(buffer(16).putDouble(inclusive).putDouble(3 * inclusive));
    }
    try (OutputStream raw = Files.newOutputStream(file);
        var tar = new TarArchiveOutputStream(compressed ? new GZIPOutputStream(raw) : raw)) {
      add(tar, "1.data", data(times));
      add(tar, "1.index", index(0, 1, 2, 3));
      // Only b is visited, and only by the second rank.
      add(tar, "0.data", data(List.of(buffer(16).putLong(0).putLong(10))));
      add(tar, "0.index", index(2));
      ByteArrayOutputStream xml = new ByteArrayOutputStream();
      try (OutputStream out = compressed ? new GZIPOutputStream(xml) : xml) {
        out.write(anchor.getBytes(UTF_8));
      }
      add(tar, "anchor.xml", xml.toByteArray());
    }
    return file;
  }

  private byte[] index(int... positions) {
    ByteBuffer index = buffer(22 + 4 * positions.length).put("CUBEX.INDEX".getBytes(UTF_8));
    index.putInt(1).putShort((short) 0).put((byte) 1).putInt(positions.length);
    index.asIntBuffer().put(positions);
    return index.array();
  }

  private byte[] data(List<ByteBuffer> rows) throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    head.write((compressed ? "ZCUBEX.DATA" : "CUBEX.DATA").getBytes(UTF_8));
    if (compressed) {
      head.write(buffer(8).putLong(rows.size()).array());
    }
    for (ByteBuffer row : rows) {
      int start = body.size();
      try (OutputStream out = compressed ? new DeflaterOutputStream(body) : body) {
        out.write(row.array());
      }
      if (compressed) {
        head.write(buffer(24).putLong(0).putLong(start).putLong(body.size() - start).array());
      }
    }
    body.writeTo(head);
    return head.toByteArray();
  }

  private ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(order);
  }

  private static void add(TarArchiveOutputStream tar, String name, byte[] content)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(content.length);
    tar.putArchiveEntry(entry);
    tar.write(content);
    tar.closeArchiveEntry();
  }
}
