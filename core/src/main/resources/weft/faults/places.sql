-- Makes the tables that Places describes. Only the first statement reads the events.

CREATE TABLE place_mentions AS
SELECT node, port, node_name, peer, peer_port, max(time_ns) AS last_ns FROM events GROUP BY ALL;

-- Of several fabrics, the fullest gives the keys, and the latest gives names and cables.
CREATE TABLE place_fabrics AS
SELECT run, source_id,
  row_number() OVER (ORDER BY count(guid) DESC, count(*) DESC, run, source_id) AS fullness,
  row_number() OVER (ORDER BY position DESC, source_id DESC) AS age
FROM nodes JOIN place_runs USING (run) GROUP BY run, source_id, position;

-- Each way to spell a node, and the node's key. An alias that fits several nodes of one fabric fits
-- none.
CREATE TABLE place_aliases AS
WITH spelled AS (
  SELECT node AS alias, node, run, source_id, 1 AS way FROM nodes
  UNION ALL SELECT 'lid:' || lid, node, run, source_id, 2 FROM nodes
  UNION ALL SELECT 'lid:' || lid, node, run, source_id, 2 FROM links
  UNION ALL SELECT name, node, run, source_id, 3 FROM nodes
  UNION ALL SELECT host, node, run, source_id, 4 FROM nodes
  UNION ALL SELECT split_part(host, '.', 1), node, run, source_id, 5 FROM nodes
  -- A managed switch describes itself as MF0;NAME:MODEL/U1, and its logs say NAME.
  UNION ALL SELECT regexp_extract(name, '^MF0;([^:]+):', 1), node, run, source_id, 5 FROM nodes),
in_fabric AS (
  SELECT lower(alias) AS alias, way, fullness, min(node) AS node
  FROM spelled JOIN place_fabrics USING (run, source_id)
  WHERE alias <> '' GROUP BY ALL HAVING count(DISTINCT node) = 1)
SELECT alias, arg_min(node, (fullness, way)) AS node FROM in_fabric GROUP BY alias;

CREATE TABLE place_keys AS
WITH given AS (
  SELECT node AS given, arg_max(nullif(trim(node_name), ''), last_ns) AS name, min(port) AS port
  FROM (SELECT node, node_name, port, last_ns FROM place_mentions
    UNION ALL SELECT peer, NULL, peer_port, last_ns FROM place_mentions)
  WHERE node <> '' GROUP BY node),
adapters AS (
  SELECT DISTINCT node, try_cast(guid AS UBIGINT)::HUGEINT AS guid FROM nodes
  WHERE kind = 'adapter'),
-- An adapter's ports have GUIDs of their own, which count up from the node's.
by_port_guid AS (
  SELECT given, min(node) AS node FROM given JOIN adapters
    ON guid = try_cast(given AS UBIGINT)::HUGEINT - coalesce(port, 1)
  WHERE given LIKE '0x%' AND name IS NULL GROUP BY given),
-- With no fabric, events that give both a GUID and a name tie the two together.
by_name AS (
  SELECT name, coalesce(min(given) FILTER (given LIKE '0x%'), min(given)) AS node FROM given
  WHERE name IS NOT NULL GROUP BY name
  HAVING count(*) FILTER (given LIKE '0x%') = 1 OR count(*) = 1)
SELECT g.given, g.name, coalesce(
    -- A LID can pass to another node, so a name beside it counts for more.
    CASE WHEN g.given LIKE 'lid:%' THEN named.node END,
    direct.node, named.node, by_port_guid.node, short.node, by_name.node, g.given) AS node
FROM given g
LEFT JOIN place_aliases direct ON direct.alias = lower(g.given)
LEFT JOIN place_aliases named ON named.alias = lower(g.name)
LEFT JOIN place_aliases short ON short.alias = lower(split_part(g.given, '.', 1))
LEFT JOIN by_port_guid ON by_port_guid.given = g.given
LEFT JOIN by_name ON by_name.name = coalesce(g.name, g.given);

CREATE TABLE place_nodes AS
WITH in_fabric AS (
  SELECT node, arg_min(name, age) AS name, arg_min(kind, age) AS kind, arg_min(host, age) AS host
  FROM nodes JOIN place_fabrics USING (run, source_id) GROUP BY node),
in_events AS (SELECT node, max(name) AS name FROM place_keys GROUP BY node),
named AS (
  SELECT node, coalesce(f.name, e.name, node) AS name, kind,
    CASE WHEN kind IS NOT NULL THEN host
      WHEN NOT regexp_matches(coalesce(e.name, node), '^(0x|lid:)')
      THEN split_part(coalesce(e.name, node), ' ', 1) END AS host,
    nullif(regexp_extract(lower(coalesce(f.name, e.name, node)),
      '(?:^|[^a-z0-9])(c\d+-\d+|x\d+)c\d', 1), '') AS cabinet
  FROM in_fabric f FULL JOIN in_events e USING (node))
SELECT (row_number() OVER (ORDER BY node))::INTEGER AS id, node,
  CASE WHEN name <> node AND count(*) OVER (PARTITION BY name, kind IS NULL, node LIKE '0x%') > 1
    THEN name || ' (' || node || ')' ELSE name END AS name,
  kind, host,
  -- Hosts are called c1-12 too, so a bare name is a cabinet only if something is in it.
  coalesce(cabinet, CASE WHEN name IN (SELECT cabinet FROM named) THEN name END) AS cabinet
FROM named;

CREATE TABLE place_cables AS
WITH stated AS (
  SELECT near.node, port, far.node AS peer, peer_port, last_ns,
    far.node IN (SELECT node FROM nodes) AND peer_port IS NOT NULL AS sure
  FROM place_mentions m
  JOIN place_keys near ON near.given = m.node JOIN place_keys far ON far.given = m.peer),
wired AS (FROM links JOIN place_fabrics USING (run, source_id)),
candidates AS (
  SELECT node, port, peer, peer_port, CASE WHEN sure THEN 1 ELSE 3 END AS way, -last_ns AS age
  FROM stated
  UNION ALL SELECT node, port, peer, peer_port, 2, age FROM wired
  UNION ALL SELECT peer, peer_port, node, port, 2, age FROM wired
  UNION ALL SELECT peer, peer_port, node, port, 4, -last_ns FROM stated
  WHERE peer_port IS NOT NULL OR port IS NULL)
SELECT node, port, peer, peer_port FROM candidates
QUALIFY row_number() OVER (PARTITION BY node, port
  ORDER BY way, peer_port IS NULL, age, peer, peer_port) = 1
  -- Without a port, a peer is known only if the node never had another.
  AND (port IS NOT NULL OR count(DISTINCT peer) OVER (PARTITION BY node, port) = 1);

CREATE TABLE places AS
WITH only_port AS (
  SELECT node, min(port) AS port FROM place_cables JOIN place_nodes USING (node)
  WHERE kind = 'adapter' GROUP BY node HAVING count(port) = 1),
ports AS (
  SELECT m.node AS given_node, m.port AS given_port, k.node, coalesce(m.port, o.port) AS port
  FROM (SELECT DISTINCT node, port FROM place_mentions) m
  LEFT JOIN place_keys k ON k.given = m.node LEFT JOIN only_port o ON o.node = k.node),
only_switch AS (
  SELECT c.node, min(far.name) AS name FROM place_cables c
  JOIN place_nodes near ON near.node = c.node JOIN place_nodes far ON far.node = c.peer
  WHERE near.kind = 'adapter' AND far.kind = 'switch' GROUP BY ALL HAVING count(DISTINCT peer) = 1),
ends AS (
  SELECT given_node, given_port, n.id AS node_id, p.node, n.name, n.kind, n.host, n.cabinet, p.port,
    c.peer, far.name AS peer_name, far.kind AS peer_kind, far.host AS peer_host, c.peer_port,
    coalesce(s.name, n.name) AS switch_name,
    list_sort([(n.id, p.port), (far.id, c.peer_port)]) AS cable
  FROM ports p LEFT JOIN place_nodes n ON n.node = p.node
  LEFT JOIN only_switch s ON s.node = p.node
  LEFT JOIN place_cables c ON c.node = p.node AND c.port IS NOT DISTINCT FROM p.port
  LEFT JOIN place_nodes far ON far.node = c.peer)
SELECT * EXCLUDE (cable), (dense_rank() OVER (ORDER BY node_id, port))::INTEGER AS port_id,
  (dense_rank() OVER (ORDER BY cable))::INTEGER AS link_id
FROM ends;

DROP TABLE place_mentions;
DROP TABLE place_aliases;
DROP TABLE place_keys;

CREATE VIEW placed_events AS
SELECT e.time_ns, e.type, e.severity, e.count, e.text, e.code, e.stuck, e.run, e.source_id,
  p.* EXCLUDE (given_node, given_port)
FROM events e JOIN places p
  ON e.node IS NOT DISTINCT FROM p.given_node AND e.port IS NOT DISTINCT FROM p.given_port;
