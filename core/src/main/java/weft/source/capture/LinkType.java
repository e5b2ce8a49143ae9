package weft.source.capture;

/** The numbers by which pcap and pcapng say what a frame begins with. */
final class LinkType {
  static final int ETHERNET = 1;
  static final int RAW_IP = 101;
  static final int COOKED_V1 = 113;
  static final int ERF = 197;
  static final int IPV4 = 228;
  static final int IPV6 = 229;
  static final int IPOIB = 242;
  static final int INFINIBAND = 247;
  static final int COOKED_V2 = 276;

  private LinkType() {}
}
