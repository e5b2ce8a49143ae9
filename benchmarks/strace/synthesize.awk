# Writes a synthetic trace of eight threads, as strace -f -ttt -T -y does: awk -v rounds=N -f synthesize.awk
# Each round has six calls, one of them split.
BEGIN {
  data = "\"q\\\"x\\\") = 7 <1.0>\\n\\0\\0\\0\\0\\1\\2aaaaaaaaaaaaaa\"..."
  for (i = 0; i < rounds; i++) {
    at = sprintf("%d  %d.%06d", 4000 + i % 8, 1700000000 + i / 1000, i % 1000 * 1000)
    path = "/scratch/project/run/output/part-" i % 64 ".dat"
    file = "15<" path ">"
    print at " openat(AT_FDCWD</scratch>, \"" path "\", O_RDWR) = " file " <0.000031>"
    print at " pwrite64(" file ", " data ", 65536, 131072) = 65536 <0.000042>"
    print at " pread64(" file ",  <unfinished ...>"
    print at " <... pread64 resumed>" data ", 65536, 0) = 4096 <0.000025>"
    print at " futex(0x7f5ad07ff990, FUTEX_WAKE_PRIVATE, 1) = 0 <0.000008>"
    print at " read(9<anon_inode:[eventfd]>, 0x7ffcc04777d8, 8) = -1 EAGAIN (Resource temporarily unavailable) <0.000011>"
    print at " close(" file ") = 0 <0.000012>"
  }
}
