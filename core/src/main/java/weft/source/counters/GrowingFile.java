package weft.source.counters;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.input.BoundedInputStream;
import weft.WeftException;

/** A file that checksummed pieces are being appended to, and how far it has been read. */
public final class GrowingFile {
  /** Traces and counter logs have their first checksum within these bytes. */
  private static final int FINGERPRINT_BYTES = 16;

  /** Reads what is new. */
  public interface Reader {
    /** Gives how many bytes there were up to the end of the last whole piece. */
    long read(InputStream in) throws IOException;
  }

  private final Path path;
  private final int maxPieceBytes;
  private byte[] fingerprint = new byte[0];
  private long offset;
  private long size;

  public GrowingFile(Path path, int maxPieceBytes) {
    this.path = path;
    this.maxPieceBytes = maxPieceBytes;
  }

  /** A piece that is half written is offered again when the file has grown. */
  public void readOn(Reader reader) {
    try (FileChannel channel = FileChannel.open(path)) {
      long newSize = channel.size();
      if (newSize > size) {
        if (fingerprint.length < FINGERPRINT_BYTES) {
          fingerprint = Channels.newInputStream(channel).readNBytes(FINGERPRINT_BYTES);
        }
        // Were the end to move meanwhile, the reader would take a half-written piece for damage.
        InputStream rest =
            BoundedInputStream.builder()
                .setInputStream(Channels.newInputStream(channel.position(offset)))
                .setMaxCount(newSize - offset)
                .get();
        offset = Math.max(offset + reader.read(rest), newSize - maxPieceBytes);
        size = newSize;
      }
    } catch (NoSuchFileException converted) {
      // The run's tables hold the rest.
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  /** Whether the file that was read is gone, or another has its name. */
  public boolean isReplaced() {
    try (InputStream in = Files.newInputStream(path)) {
      return !Arrays.equals(in.readNBytes(fingerprint.length), fingerprint);
    } catch (NoSuchFileException e) {
      return true;
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }
}
