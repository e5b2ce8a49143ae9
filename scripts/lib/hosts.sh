# shellcheck shell=bash
# Hosts node1, node2 and so on, as network namespaces with the addresses 10.77.0.N. Needs root.

namespace=weft$$-node

# Two hosts, joined by a veth pair.
make_hosts() {
  trap 'ip netns delete "${namespace}1"; ip netns delete "${namespace}2"' EXIT
  ip netns add "${namespace}1"
  ip netns add "${namespace}2"
  ip link add eth0 netns "${namespace}1" type veth peer name eth0 netns "${namespace}2"
  bring_up 1
  bring_up 2
  # The kernel takes up to a second to report a link as up, and until then it is not sampled.
  local n
  for n in 1 2; do
    until [[ $(ip netns exec "$namespace$n" cat /sys/class/net/eth0/operstate) == up ]]; do sleep 0.1; done
  done
  launch_over_hosts
}

bring_up() {
  ip -n "$namespace$1" -batch - <<COMMANDS
address add 10.77.0.$1/24 dev eth0
link set eth0 up
link set lo up
COMMANDS
}

launch_over_hosts() {
  # Stands in for ssh, and like it passes no environment on. ./node2.rc may set that host up.
  cat >remote-shell <<SCRIPT
#!/bin/sh
while [ "\${1#-}" != "\$1" ]; do shift; done
n=\${1##*.}
shift
exec env -i PATH="$PATH" HOME="$HOME" ip netns exec "$namespace\$n" unshare --uts \\
  sh -c "hostname node\$n; [ ! -e '$PWD/node'\$n.rc ] || . '$PWD/node'\$n.rc; \$*"
SCRIPT
  chmod +x remote-shell
  export OMPI_MCA_plm_rsh_agent=$PWD/remote-shell OMPI_MCA_pml=ob1 OMPI_MCA_btl=tcp,self \
    OMPI_MCA_btl_tcp_if_include=10.77.0.0/24 OMPI_MCA_oob_tcp_if_include=10.77.0.0/24 \
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
}

# on_node N COMMAND...
on_node() {
  # shellcheck disable=SC2016
  ip netns exec "$namespace$1" unshare --uts sh -c 'hostname "$0"; exec "$@"' "node$1" "${@:2}"
}

on_node1() { on_node 1 "$@"; }
