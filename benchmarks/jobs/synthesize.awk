# Writes synthetic output of sacct: awk -v jobs=N [-v first=ID] -f synthesize.awk
# Each job has a batch step and four hosts, and one name in 50 has a pipe.
BEGIN {
  print "JobID|User|JobName|Submit|Start|End|Elapsed|State|NNodes|NodeList"
  for (i = first + 0; i < first + jobs; i++) {
    day = sprintf("2025-%02d-%02dT", 1 + i % 12, 1 + i % 28)
    times = sprintf("%s08:00:00|%s09:%02d:00|%s10:%02d:00|01:00:00", day, day, i % 60, day, i % 60)
    name = "app" i % 200 (i % 50 ? "" : "|test")
    printf "%d|user%d|%s|%s|COMPLETED|4|cn[%04d-%04d]\n", i, i % 300, name, times, i % 4000, i % 4000 + 3
    printf "%d.batch||batch|%s|COMPLETED|1|cn%04d\n", i, times, i % 4000
  }
}
