package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/ui/web"
)

// A browser keeps a page's work by its address, so the default is fixed. If it is taken, the next ports are tried in
// order, so that a second server too is usually found where it was before. They avoid 8642, which the manual
// suggests for --addr: a script that names it must find it free beside a plain serve.
const (
	defaultAddress = "127.0.0.1:8650"
	sparePorts     = 9
)

type serveCommand struct {
	web.Config
	addr  string
	world string
}

func newServe() *cobra.Command {
	c := serveCommand{addr: defaultAddress, Config: web.Config{Timeout: web.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Draw puzzles, solve sheets and print worksheets in the browser",
		Long: `Serve prints the URL of the studio, a page that solves as you edit, and runs
until Ctrl-C. POST /api/solve there takes one task as JSON, with pictures as
data: URLs, and returns one result.

The browser keeps your work for each address, so the default port is fixed. If
another program has it, serve says so and takes the next that is free.`,
		Example: `  likewise serve
  likewise serve --addr 127.0.0.1:9000 --timeout 30s`,
		Args: needs(0, 0, "no arguments; drop files on its page"),
		RunE: c.run,
	}
	flag(cmd, &c.addr, "addr", kind[string]{placeholder: "HOST:PORT", parse: parseAddress}, "where to listen; port 0 is any free one")
	flag(cmd, &c.world, "world", anyText("FILE", files(modelTypes)), "a model file from train or teach, to solve with")
	flag(cmd, &c.Timeout, "timeout", durationFrom(time.Millisecond), "the most time for each task")
	return cmd
}

// parseAddress takes a missing host to mean loopback, so that ":8642" does not expose the server to the network by
// accident.
func parseAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", errors.New("use a host and a port, such as 127.0.0.1:8642")
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

func listenOn(cmd *cobra.Command, address string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
}

// listenNear listens on an address or, with a warning, on the first free port after it. The last resort is any port.
func listenNear(cmd *cobra.Command, address string) (net.Listener, error) {
	listener, err := listenOn(cmd, address)
	if err == nil {
		return listener, nil
	}
	wanted := netip.MustParseAddrPort(address)
	for step := uint16(1); err != nil && step <= sparePorts; step++ {
		listener, err = listenOn(cmd, netip.AddrPortFrom(wanted.Addr(), wanted.Port()+step).String())
	}
	if err != nil {
		listener, err = listenOn(cmd, netip.AddrPortFrom(wanted.Addr(), 0).String())
	}
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "likewise: %s is taken, perhaps by another likewise serve, so this one uses %s. "+
			"Work that your browser kept for the first address shows only there.\n", address, listener.Addr())
	}
	return listener, err
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) (err error) {
	if c.world != "" {
		if c.Model, err = likewise.LoadWorld(c.world); err != nil {
			return err
		}
	}
	listen := listenOn
	if !cmd.Flags().Changed("addr") {
		listen = listenNear
	}
	listener, err := listen(cmd, c.addr)
	if err != nil {
		return fmt.Errorf("%w (give another --addr)", err)
	}
	defer listener.Close()

	at := listener.Addr().(*net.TCPAddr)
	if !at.IP.IsLoopback() {
		named, _, _ := net.SplitHostPort(c.addr)
		machine, _ := os.Hostname() // if this fails, clients can still use an IP address
		c.Hosts = []string{named, machine}
		fmt.Fprintln(cmd.ErrOrStderr(), "likewise: anyone who can reach this address can use the server; it asks for no password")
	}
	server, err := web.New(c.Config)
	if err != nil {
		return err
	}
	if at.IP.IsUnspecified() {
		at = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: at.Port}
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%s\n", at); err != nil {
		return err // nobody could find the server
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl-C stops the server.")
	return server.Serve(cmd.Context(), listener)
}
