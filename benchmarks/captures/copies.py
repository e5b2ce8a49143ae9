"""Writes a pcap of PACKETS frames to standard output: copies of the named captures, one after another.

Each copy has its own times and IPv4 addresses, so that it is another job and not a resend.
The captures are gzipped, little-endian, nanosecond pcaps of untagged Ethernet.

Usage: copies.py PACKETS CAPTURE.pcap.gz...
"""

import gzip
import itertools
import struct
import sys

FILE_HEADER_BYTES = 24
RECORD_HEADER = struct.Struct("<IIII")
ETHERTYPE = RECORD_HEADER.size + 12
# The middle two bytes of the source and the destination address.
ADDRESSES = (RECORD_HEADER.size + 27, RECORD_HEADER.size + 31)


class Capture:
    def __init__(self, path):
        with gzip.open(path) as file:
            self.data = bytearray(file.read())
        self.records = []
        at = FILE_HEADER_BYTES
        while at < len(self.data):
            seconds, _, captured, _ = RECORD_HEADER.unpack_from(self.data, at)
            is_ipv4 = self.data[at + ETHERTYPE : at + ETHERTYPE + 2] == b"\x08\x00"
            end = at + RECORD_HEADER.size + captured
            self.records.append((at, end, seconds, is_ipv4))
            at = end
        self.first_s = self.records[0][2]
        self.length_s = self.records[-1][2] - self.first_s + 1

    def copy(self, number, start_s, frames):
        records = self.records[:frames]
        for at, _, seconds, is_ipv4 in records:
            struct.pack_into("<I", self.data, at, seconds - self.first_s + start_s)
            if is_ipv4:
                for address in ADDRESSES:
                    struct.pack_into(">H", self.data, at + address, number)
        return self.data[FILE_HEADER_BYTES : records[-1][1]]


def main():
    left = int(sys.argv[1])
    captures = [Capture(path) for path in sys.argv[2:]]
    sys.stdout.buffer.write(captures[0].data[:FILE_HEADER_BYTES])
    start_s = captures[0].first_s
    for number, capture in enumerate(itertools.cycle(captures)):
        if left <= 0:
            break
        sys.stdout.buffer.write(capture.copy(number, start_s, left))
        left -= len(capture.records)
        start_s += capture.length_s


main()
