# Writes a synthetic log of 2025: awk -v format=NAME -v lines=N -f synthesize.awk
# It spans 300 days and 1,000 switches or hosts. The events that it holds go to the file "expected".
function pick(n) { return int(rand() * n) }
function guid(n) { return sprintf("b8599f0300%06x", n * 64) }
function event(line) { print line; events++ }

function opensm(at, n,    head, kind, trap) {
  head = sprintf("%s %06d [4E8006C0]", at, pick(1000000))
  kind = pick(10)
  if (kind < 4) {
    trap = head " 0x01 -> log_trap_info: Received Generic Notice type:1 num:128 (Link state change)"
    event(sprintf("%s Producer:2 (Switch) from LID:%d TID:0x%016x", trap, n + 1, written))
    print head " 0x02 -> SM class trap 128: Directed Path Dump of 2 hop path: Path = 0,1," pick(36)
    print head " 0x02 -> log_notice: Reporting Urgent Notice \"Link state change\" from switch LID " n + 1 ", GUID 0x" guid(n)
    return 3
  }
  if (kind < 8)
    event(sprintf("%s 0x01 -> perfmgr_log_errors: ERR 5431: SymbolErrorCounter : %d : node \"leaf%d\" (NodeGUID: 0x%s) : port %d",
      head, 1 + pick(500), n, guid(n), 1 + pick(36)))
  else if (kind < 9) print head " 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches"
  else print head " 0x02 -> SUBNET UP"
  return 1
}

function ufm(at, n,    head, port) {
  head = sprintf("%s.%03d [%d]", at, pick(1000), written)
  port = 1 + pick(36)
  if (pick(2))
    event(sprintf("%s [112] WARNING [Hardware] IBPort [default(34) / Switch: leaf%d / NA / %d] [dev_id: %s]: %s %d. Peer info: Computer: node%d HCA-1 / 1.",
      head, n, port, guid(n), "Link-Downed counter delta threshold exceeded. Threshold is 0, calculated delta is", 1 + pick(9), n))
  else
    event(sprintf("%s [329] WARNING Site [lab] [Fabric_Topology] Link [Source %s_%d  TO Dest: %s_7]: Link went down: (Switch:leaf%d:%d) %s:%d - (Switch:spine%d:7) %s:7",
      head, guid(n), port, guid(port + 1000), n, port, guid(n), port, port, guid(port + 1000)))
  return 1
}

function driver(head, tag, n,    kind) {
  kind = pick(8)
  if (kind < 2) event(head " mlx5_core 0000:63:00.1: Port module event: module 1, Cable " (kind ? "unplugged" : "plugged"))
  else if (kind < 3) event(head " hfi1 0000:21:00.0: hfi1_0: logical state changed to PORT_ACTIVE (0x4)")
  else if (kind < 5) event(head " cxi_core 0000:c3:00.0: cxi3[hsn3] CXI_EVENT_LINK_" (kind < 4 ? "DOWN" : "UP"))
  else if (kind < 6) event(head " cxi_core 0000:c3:00.0: cxi2[hsn2]: C_EC_UNCOR_NS: C_IXE error: port_dfa_mismatch (37) (was first error at " written ":17)")
  else print (tag ? tag " systemd[1]:" : head) " Started Session " written " of user u" n "."
  return 1
}

function lanl(second, n,    head, kind) {
  head = written " Interconnect-" n % 2 "N" sprintf("%02d", n % 8) " switch_module"
  kind = pick(4)
  if (kind == 0) event(head " error " second " 1 Link error")
  else if (kind < 3) event(head " error " second " 1 Linkerror event interval expired")
  else print written " node-" n " node temperature " second " 1 ambient=" 20 + pick(20)
  return 1
}

BEGIN {
  srand(1)
  written = 0
  split("Jan Feb Mar Apr May Jun Jul Aug Sep Oct", names)
  split("31 28 31 30 31 30 31 31 30 31", lengths)
  for (m = 1; m <= 10; m++) for (d = 1; d <= lengths[m]; d++) { month[days + 0] = m; day[days++] = d }
  while (written < lines) {
    second = int(written * 300 * 86400 / lines)
    d = int(second / 86400)
    clock = sprintf("%02d:%02d:%02d", second / 3600 % 24, second / 60 % 60, second % 60)
    short = sprintf("%s %2d %s", names[month[d]], day[d], clock)
    n = pick(1000)
    if (format == "opensm") written += opensm(short, n)
    else if (format == "ufm") written += ufm(sprintf("2025-%02d-%02d %s", month[d], day[d], clock), n)
    else if (format == "syslog") written += driver(short " node" n " kernel: [" second ".123456]", short " node" n, n)
    else if (format == "dmesg") written += driver("node" n ": [" second ".123456]", "", n)
    else written += lanl(sprintf("%d", 1735689600 + second), n)
  }
  print events >"expected"
}
