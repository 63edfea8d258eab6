//go:build linux

package cli

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/dev/need"
)

// slurmConf is a cluster of one node, whose arrays are short enough for a small sweep to need two.
const slurmConf = `ClusterName=test
SlurmctldHost={host}({address})
SlurmctldPort={controller}
SlurmdPort={node}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={dir}/munge.socket
SlurmUser={user}
SlurmdUser={user}
StateSaveLocation={dir}/state
SlurmdSpoolDir={dir}/spool
SlurmctldPidFile={dir}/slurmctld.pid
SlurmdPidFile={dir}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=4
TaskProlog={dir}/prolog
Epilog={dir}/epilog
NodeName={host} NodeAddr={address} CPUs=4
PartitionName=cpu Nodes={host} Default=YES
PartitionName=stalling Nodes={host}
`

// In the partition "stalling", a task hangs on its first start, so that a test can requeue it. It then stays
// COMPLETING for longer than a sweep waits for a result to appear.
const (
	prolog = `#!/bin/sh
[ "$SLURM_JOB_PARTITION" != stalling ] || [ "${SLURM_RESTART_COUNT:-0}" != 0 ] || { : >started; exec /bin/sleep 100; }
`
	epilog = `#!/bin/sh
[ "$SLURM_JOB_PARTITION" != stalling ] || ! /bin/mkdir "$0.once" || /bin/sleep 5
`
)

// startSlurm starts a Slurm that shares nothing with any other, and returns
// the value of SLURM_CONF that points Slurm's commands at it.
func startSlurm(t *testing.T) string {
	t.Helper()
	need.Time(t)
	need.Program(t, "sbatch")
	installed := func(name string) string { return need.Program(t, name, "/usr/sbin/"+name) }
	munged, slurmctld, slurmd := installed("munged"), installed("slurmctld"), installed("slurmd")
	// The daemons listen on the address of the host's name, whatever the configuration says.
	host, err := os.Hostname()
	must(t, err)
	addresses, err := net.DefaultResolver.LookupIP(t.Context(), "ip4", host)
	if err != nil || slices.ContainsFunc(addresses, func(ip net.IP) bool { return !ip.IsLoopback() }) {
		t.Fatalf("%s is %v (%v); give it a loopback address in /etc/hosts, to keep Slurm off the network", host, addresses, err)
	}
	me, err := user.Current()
	must(t, err)
	dir, address := t.TempDir(), addresses[0].String()
	host, _, _ = strings.Cut(host, ".")
	ports := freePorts(t, address, 2)
	conf := strings.NewReplacer("{dir}", dir, "{host}", host, "{address}", address, "{user}", me.Username,
		"{controller}", ports[0], "{node}", ports[1]).Replace(slurmConf)
	in := func(name string) string { return filepath.Join(dir, name) }
	must(t, os.WriteFile(in("slurm.conf"), []byte(conf), 0o644))
	must(t, os.WriteFile(in("prolog"), []byte(prolog), 0o755))
	must(t, os.WriteFile(in("epilog"), []byte(epilog), 0o755))
	must(t, os.WriteFile(in("munge.key"), []byte(rand.Text()+rand.Text()), 0o600))
	must(t, os.Mkdir(in("state"), 0o755))
	must(t, os.Mkdir(in("spool"), 0o755))
	// Munge wants every user to be able to reach its socket.
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	must(t, os.Chmod(dir, 0o755))

	daemon(t, in("munged.log"), munged, "--foreground", "--socket="+in("munge.socket"), "--key-file="+in("munge.key"),
		"--pid-file="+in("munged.pid"), "--seed-file="+in("munged.seed"), "--origin="+address)
	eventually(t, "munged to listen", func() bool { _, err := os.Stat(in("munge.socket")); return err == nil })
	daemon(t, in("slurmctld.log"), slurmctld, "-D", "-f", in("slurm.conf"))
	daemon(t, in("slurmd.log"), slurmd, "-D", "-f", in("slurm.conf"))
	eventually(t, "an idle node", func() bool {
		sinfo := exec.CommandContext(t.Context(), "sinfo", "--noheader", "--format=%T")
		sinfo.Env = append(os.Environ(), "SLURM_CONF="+in("slurm.conf"))
		out, _ := sinfo.Output()
		return string(out) == "idle\n"
	})
	return in("slurm.conf")
}

func freePorts(t *testing.T, address string, count int) (ports []string) {
	t.Helper()
	for range count {
		l, err := net.Listen("tcp", address+":0")
		must(t, err)
		defer l.Close() // only once all are chosen, so that they differ
		ports = append(ports, fmt.Sprint(l.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// daemon runs a command until the test ends, and shows its log if the test failed.
func daemon(t *testing.T, log, name string, args ...string) {
	t.Helper()
	f, err := os.Create(log)
	must(t, err)
	cmd := exec.Command(name, args...)
	cmd.Stdout, cmd.Stderr = f, f
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // for a test that times out
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have failed already, which its log shows
		_ = cmd.Wait()
		must(t, f.Close())
		if text, _ := os.ReadFile(log); t.Failed() {
			t.Logf("%s:\n%s", name, text)
		}
	})
}

func eventually(t *testing.T, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !ok(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited a minute for " + what)
		}
	}
}
