WITH readings AS (
  SELECT time_ns, lead(value) OVER (ORDER BY time_ns) > value AS paused
  FROM counters WHERE name = 'hni_tx_paused_1')
SELECT paused, count(*) AS calls, round(median(duration_ns) / 1e6) AS median_ms
FROM calls ASOF JOIN readings ON start_ns >= time_ns
WHERE name = 'MPI_Allreduce' GROUP BY paused ORDER BY paused
