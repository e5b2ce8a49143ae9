"""Writes 40 MB, and prints when it began and ended, in seconds.

With an argument, it prints instead the most bytes that ever lay unsent in the page cache.
"""

import ctypes
import sys
import time

SYS_CACHESTAT = 451  # Linux 6.5


def dirty_bytes(file):
    whole, pages = (ctypes.c_uint64 * 2)(), (ctypes.c_uint64 * 5)()
    if ctypes.CDLL(None).syscall(SYS_CACHESTAT, file.fileno(), whole, pages, 0):
        sys.exit("this check needs cachestat, of Linux 6.5")
    return pages[1] * 4096


most_dirty = 0
began = time.monotonic()
with open("out", "wb") as out:
    for i in range(200):
        out.write(bytes([i]) * 200_000)
        if sys.argv[1:]:
            most_dirty = max(most_dirty, dirty_bytes(out))
print(most_dirty if sys.argv[1:] else f"{began} {time.monotonic()}")
