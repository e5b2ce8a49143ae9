package weft.trial;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weft.fabric.Fabric;
import weft.fabric.Terminal;

/** A two-level fat-tree with the job's hosts, spare hosts on each leaf, and a leaf of servers. */
final class Machine {
  final Fabric fabric;

  /** In the order of the ranks. */
  final List<String> hosts = new ArrayList<>();

  final List<List<Terminal>> sparesByLeaf = new ArrayList<>();
  final List<Terminal> servers = new ArrayList<>();

  /** The channels from the job's leaves to the spines. */
  final List<Integer> uplinks = new ArrayList<>();

  private final Fabric.Builder builder = new Fabric.Builder();
  private final Map<Integer, Integer> usedPorts = new HashMap<>();
  private final long bitsPerSecond;

  /** {@code widening} multiplies the cables between switches. */
  Machine(Plan plan, int widening) {
    bitsPerSecond = (long) (plan.linkBytesPerSecond * 8);
    Dice dice = new Dice(plan.seed + 1);
    List<Integer> leaves = new ArrayList<>();
    List<List<String>> spares = new ArrayList<>();
    List<String> own = new ArrayList<>();
    int number = 1 + dice.below(400);
    int jobHosts = plan.hosts() / plan.leaves;
    for (int leaf = 0; leaf < plan.leaves; leaf++) {
      leaves.add(builder.addSwitch("leaf" + leaf));
      spares.add(new ArrayList<>());
      for (int place : dice.order(jobHosts + Math.min(16, Math.max(4, 3 * plan.uplinks)))) {
        String host = String.format(Locale.ROOT, "cn%03d", number++);
        addHost(plan, host, place < jobHosts ? plan.adapters : 1, leaves.get(leaf));
        (place < jobHosts ? own : spares.get(leaf)).add(host);
      }
    }
    int storage = builder.addSwitch("leaf" + plan.leaves);
    for (int server = 0; server < plan.servers; server++) {
      addHost(plan, "oss" + server, 1, storage);
    }
    for (int up = 0; up < plan.uplinks * widening; up++) {
      int spine = builder.addSwitch("spine" + up);
      leaves.forEach(leaf -> uplinks.add(connect(leaf, spine)));
      connect(storage, spine);
    }
    fabric = builder.build();
    List<Integer> order = dice.order(own.size());
    for (int host = 0; host < own.size(); host++) {
      hosts.add(own.get(plan.scattered ? order.get(host) : host));
    }
    spares.forEach(names -> sparesByLeaf.add(names.stream().map(fabric::terminal).toList()));
    for (int server = 0; server < plan.servers; server++) {
      servers.add(fabric.terminal("oss" + server));
    }
  }

  private void addHost(Plan plan, String host, int adapters, int leaf) {
    for (int index = 0; index < adapters; index++) {
      String adapter = (plan.slingshot ? "cxi" : "mlx5_") + index;
      connect(builder.addAdapter(host + " " + adapter, host, adapter), leaf);
    }
  }

  private int connect(int node, int peer) {
    int port = usedPorts.merge(node, 1, Integer::sum);
    return builder.connect(node, port, peer, usedPorts.merge(peer, 1, Integer::sum), bitsPerSecond);
  }
}
