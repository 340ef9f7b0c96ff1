#!/bin/sh
# usage: unshare --user --map-root-user --net --uts --mount sh two-hosts.sh openmpi|mpich COMMAND...
#
# Runs COMMAND as two ranks on each of two hosts, which are network namespaces joined by a virtual cable. The second
# host can see neither the first one's processes nor what is in ./private.
# The bytes that came over the cable are counted in ./received-bytes.
set -eu
implementation=$1
shift

mkfifo ready
unshare --net --uts --mount sh -c 'hostname second; mount -t tmpfs none private; echo >ready; exec sleep 600' >/dev/null 2>&1 &
second=$!
trap 'kill $second' EXIT
read -r _ <ready
hostname first
printf '127.0.0.1 localhost\n10.77.0.1 first\n10.77.0.2 second\n' >hosts
ip link add cable type veth peer name cable netns $second
configure='mount -t sysfs none /sys; mount --bind hosts /etc/hosts
ip link set lo up; ip address add $0/24 dev cable; ip link set cable up
until grep -q up /sys/class/net/cable/operstate; do sleep 0.1; done'
nsenter --target $second --net --mount --wd sh -ec "$configure" 10.77.0.2 &
sh -ec "$configure" 10.77.0.1
wait $!

# This stands in for ssh.
printf '#!/bin/sh\nshift\nexec nsenter --target %s --net --uts --mount --wd unshare --pid --fork --mount-proc sh -c "$*"\n' $second >remote
chmod +x remote
export TMPDIR="$PWD"
case $implementation in
openmpi)
	printf 'first slots=2\nsecond slots=2\n' >hostfile
	mpirun.openmpi --allow-run-as-root --hostfile hostfile --mca plm_rsh_agent "$PWD/remote" --mca btl self,tcp \
		--mca mpi_yield_when_idle 1 --bind-to none -n 4 "$@"
	;;
mpich)
	printf 'first:2\nsecond:2\n' >hostfile
	UCX_TLS=tcp,self mpirun.mpich -f hostfile -launcher rsh -launcher-exec "$PWD/remote" -n 4 "$@"
	;;
esac
awk '$1 == "cable:" { print $2 }' /proc/net/dev >received-bytes
