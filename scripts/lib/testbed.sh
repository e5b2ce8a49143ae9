# shellcheck shell=bash
# Hosts on two switches that share one limited link, with real TCP traffic. Needs root.
#
#   node1 (rank 0) --+                          +-- node2 (rank 1)
#                    left ==== limited ==== right
#   node3 (writer) --+                          +-- node4 (storage)
#
#   make_testbed 200mbit
#   storage_file out
#   on_node 3 dd if=/dev/zero of=storage/out bs=1M count=50 &
#   on_node 1 mpirun.openmpi -n 2 -H 10.77.0.1,10.77.0.2 ./app
#   await_storage
#
# It works in the current folder. The exit trap removes the namespaces and ends what runs in them.
# shellcheck source=scripts/lib/hosts.sh
source "$WEFT_HOME/scripts/lib/hosts.sh"

switch=weft$$-switch
made_namespaces=()
storage_relays=()
storage_port=7000

# make_testbed RATE [HOSTS]: the odd hosts are on the left, and the even ones on the right.
make_testbed() {
  local n sides=(right left)
  trap remove_testbed EXIT
  add_namespace "$switch"
  ip -n "$switch" -batch - <<COMMANDS
link add left up type bridge
link add right up type bridge
link add to-right type veth peer name to-left
link set to-right master left up
link set to-left master right up
COMMANDS
  for ((n = 1; n <= ${2:-4}; n++)); do
    add_namespace "$namespace$n"
    ip -n "$switch" link add "port$n" up master "${sides[n % 2]}" type veth \
      peer name eth0 netns "$namespace$n"
    bring_up $n
    # BBR, which some kernels default to, keeps queues short. Clusters mostly run CUBIC.
    ip -n "$namespace$n" route replace 10.77.0.0/24 dev eth0 congctl cubic
  done
  limit_link "$1"
  launch_over_hosts
}

# limit_link RATE [QUEUE]: both directions of the shared link, in tc's units.
limit_link() {
  limit_port to-left "$@"
  limit_port to-right "$@"
}

# limit_port PORT RATE [QUEUE]: what leaves a switch by that port; portN leads to nodeN.
limit_port() {
  tc -n "$switch" qdisc replace dev "$1" root tbf rate "$2" burst 32k limit "${3:-512k}"
}

# storage_file NAME [HOST]: what a program on HOST (default 3) writes to storage/NAME, from one
# open to its close, crosses the link and ends up in stored/NAME. The first is a named pipe.
storage_file() {
  [[ -x relay ]] || "${CC:-cc}" -O2 "$WEFT_HOME/scripts/lib/relay.c" -o relay
  mkdir -p storage stored
  rm -f "storage/$1"
  mkfifo "storage/$1"
  storage_port=$((storage_port + 1))
  ip netns exec "${namespace}4" ./relay store 10.77.0.4 $storage_port "stored/$1" &
  storage_relays+=($!)
  ip netns exec "$namespace${2:-3}" ./relay carry 10.77.0.4 $storage_port "storage/$1" &
  storage_relays+=($!)
}

# Returns once every storage file has been written, closed and stored.
await_storage() {
  local relay
  for relay in "${storage_relays[@]}"; do wait "$relay"; done
  storage_relays=()
}

# record_on_two_hosts RAW PROGRAM...: a rank on each side of the link. The daemon stays in this
# session, which the scheduler may treat as a group.
record_on_two_hosts() {
  on_node 1 timeout 60 weft-exec -o "$1" \
    mpirun.openmpi --leave-session-attached -n 2 -H 10.77.0.1,10.77.0.2 "${@:2}"
}

# finish_recording RAW HOST...: has those hosts' agents write what they still hold.
finish_recording() {
  local n
  for n in "${@:2}"; do on_node "$n" "$WEFT_HOME/native/build/weft-agent" stop "$PWD/$1"; done
}

add_namespace() {
  ip netns add "$1"
  made_namespaces+=("$1")
}

remove_testbed() {
  local name
  for name in "${made_namespaces[@]}"; do
    ip netns pids "$name" | xargs -r kill 2>/dev/null || true
    ip netns delete "$name"
  done
  made_namespaces=()
  storage_relays=()
}
