package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/ui/web"
)

type serveCommand struct {
	web.Config
	addr  string
	world string
}

func newServe() *cobra.Command {
	c := serveCommand{addr: "127.0.0.1:0", Config: web.Config{Timeout: web.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Draw analogies in the browser, and watch them being solved",
		Long: `Serve prints the URL of the studio, a page that solves as you edit, and runs
until Ctrl-C. POST /api/solve there takes one task as JSON, with pictures as
data: URLs, and returns one result.

The browser keeps your work for each address, so give a fixed port to find it
again after a restart.`,
		Example: `  likewise serve
  likewise serve --addr 127.0.0.1:8642 --timeout 30s`,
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

func (c *serveCommand) run(cmd *cobra.Command, _ []string) (err error) {
	if c.world != "" {
		if c.Model, err = likewise.LoadWorld(c.world); err != nil {
			return err
		}
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", c.addr)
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
