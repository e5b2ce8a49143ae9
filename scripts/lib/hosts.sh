# shellcheck shell=bash
# Two hosts, node1 and node2, as network namespaces joined by a veth pair. Needs root.

namespace=weft$$-node

make_hosts() {
  trap 'ip netns delete "${namespace}1"; ip netns delete "${namespace}2"' EXIT
  ip netns add "${namespace}1"
  ip netns add "${namespace}2"
  ip link add eth0 netns "${namespace}1" type veth peer name eth0 netns "${namespace}2"
  for n in 1 2; do
    ip -n "$namespace$n" address add "10.77.0.$n/24" dev eth0
    ip -n "$namespace$n" link set eth0 up
    ip -n "$namespace$n" link set lo up
  done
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

on_node1() { ip netns exec "${namespace}1" unshare --uts sh -c 'hostname node1; exec "$@"' sh "$@"; }
