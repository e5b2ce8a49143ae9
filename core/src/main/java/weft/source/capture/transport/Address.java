package weft.source.capture.transport;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Collectors;

/**
 * An adapter port: an IP address, a GID or a LID, held as the 128 bits of a GID. Addresses of one
 * kind sort by number.
 */
public record Address(long high, long low) implements Comparable<Address> {
  /** In {@code low}, above an IPv4 address: as RoCE maps IPv4 addresses to GIDs. */
  public static final long IPV4 = 0xFFFFL << 32;

  /** The {@code high} half of a LID. No GID has it: it is in IPv6's discard prefix. */
  public static final long LID = 0x0100L << 48;

  private static final int GROUPS = 8;
  private static final Comparator<Address> ORDER =
      Comparator.comparing(Address::high, Long::compareUnsigned)
          .thenComparing(Address::low, Long::compareUnsigned);

  public static Address ipv4(int address) {
    return new Address(0, IPV4 | Integer.toUnsignedLong(address));
  }

  public static Address lid(int lid) {
    return new Address(LID, lid);
  }

  /** As {@code 10.77.0.15}, {@code fe80::5054:ff:fe00:5} or {@code lid:4}. */
  public String text() {
    if (high == LID) {
      return "lid:" + low;
    }
    if (isIpv4()) {
      return (low >> 24 & 255)
          + "."
          + (low >> 16 & 255)
          + "."
          + (low >> 8 & 255)
          + "."
          + (low & 255);
    }
    return ipv6Text();
  }

  @Override
  public int compareTo(Address other) {
    return ORDER.compare(this, other);
  }

  private boolean isIpv4() {
    return high == 0 && low >>> 32 == IPV4 >>> 32;
  }

  /** RFC 5952: the first of the longest runs of two or more zero groups is left out. */
  private String ipv6Text() {
    int[] groups = new int[GROUPS];
    int longest = 0;
    int end = 0;
    int run = 0;
    for (int i = 0; i < GROUPS; i++) {
      groups[i] = (int) ((i < 4 ? high : low) >>> (16 * (3 - i % 4)) & 0xFFFF);
      run = groups[i] == 0 ? run + 1 : 0;
      if (run > longest) {
        longest = run;
        end = i + 1;
      }
    }
    return longest < 2
        ? join(groups, 0, GROUPS)
        : join(groups, 0, end - longest) + "::" + join(groups, end, GROUPS);
  }

  private static String join(int[] groups, int from, int to) {
    return Arrays.stream(groups, from, to)
        .mapToObj(Integer::toHexString)
        .collect(Collectors.joining(":"));
  }
}
