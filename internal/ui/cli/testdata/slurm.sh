#!/bin/sh
# usage: unshare --net --uts --pid --fork --mount-proc --kill-child sh slurm.sh SCRIPT
#
# Runs the text SCRIPT on the login node of a Slurm cluster, which has two nodes of two cores. All of it is on this
# machine's loopback, in namespaces of its own, and ends with the script. The daemons' logs are in ./slurm.
# They need root.
set -eu
here=$PWD/slurm
mkdir -p "$here/state"
hostname login
printf '127.0.0.1 localhost login\n' >"$here/hosts"
mount --bind "$here/hosts" /etc/hosts
mount -t tmpfs none /run # for sockets, whose paths must be short
ip link set lo up
# Slurm and Open MPI want an address beside the loopback. This cable leads nowhere.
ip link add cable type veth peer name loose-end
ip address add 10.77.0.1/24 dev cable
ip link set cable up
ip link set loose-end up

export SLURM_CONF="$here/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=login(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
MailProg=/bin/true
KillWait=5
StateSaveLocation=$here/state
SlurmdSpoolDir=/run/spool-%n
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd-%n.pid
SlurmctldLogFile=$here/slurmctld.log
SlurmdLogFile=$here/slurmd-%n.log
TmpFS=/run/tmp-%n
NodeName=node1 NodeHostname=login NodeAddr=127.0.0.1 Port=6821 CPUs=2
NodeName=node2 NodeHostname=login NodeAddr=127.0.0.1 Port=6822 CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
slurmctld
for node in node1 node2; do
	mkdir "/run/tmp-$node"
	slurmd -N $node
done
until [ "$(sinfo --noheader --states=idle --format=%D)" = 2 ]; do sleep 0.1; done
sh -eu -c "$1"
