//go:build unix

package cli

// The manual's commands are tests. Each page, and each command's examples, is run
// in order by a shell in a folder that has a copy of examples/.
//
//   - A block fenced as sh holds commands. In one fenced as console they follow
//     "$ ", and the other lines are what they print.
//   - A block fenced as output is part of what the command before it prints.
//   - Times in output may differ, … stands for any text, and a line of ... for any lines.
//   - A command must succeed, unless it has a comment such as "# exit status 1".
//   - A command within a sentence may be a fragment, so it is checked and not run.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/likewise/likewise/internal/dev/need"
)

// A treatment says how the test changes the commands that match a pattern, mostly to make them quick.
type treatment struct {
	pattern string
	// flags are appended, mostly so that minutes become seconds.
	flags string
	// A slow command is run only under need.All. Otherwise it and the rest of its page are checked but not run.
	slow bool
}

// The first treatment that matches a command is used.
var treatments = []treatment{
	{`likewise train guide`, "--steps 20", true},
	{`likewise train (scene|\S+\.yml)`, "", true},
	{`likewise train`, "--effort 0.001", true},
	{`likewise teach`, "", true},
	{`likewise reproduce analogies`, "--quick --only beam", true},
	{`likewise reproduce alignment --full-size`, "--help", true},
	{`likewise reproduce alignment`, "--quick --only depth", true},
	{`likewise sweep`, "--seeds 2 --steps 10 --test-samples 20", true},
	{`likewise align extrapolate`, "--seeds 1 --steps 10 --test-samples 20", true},
	{`likewise align (complexity|corollary|alignment [a-z])`, "--seeds 1 --steps 10 --test-samples 200 --max-samples 50", true},
	{`likewise align fit`, "--budget 1s", true},
	{`likewise generate scenes`, "--count 3", true},
	{`likewise generate tasks .*(--count \d{3}|--pictures)`, "", true},
	{`likewise solve .*--guide \S+\.safetensors`, "--width 200 --timeout 0", true}, // as its guide is barely trained
	{`likewise (solve|eval) .*(grid|kaggle)`, "--effort 1 --timeout 0", true},
	{`likewise (solve|eval)`, "--timeout 0", false}, // a loaded machine must give the same result
	{`likewise serve`, "--addr 127.0.0.1:0", false},
	{`curl`, "--fail-with-body --noproxy 127.0.0.1", false},
}

func treatmentOf(command string) treatment {
	for _, t := range treatments {
		if regexp.MustCompile(t.pattern).MatchString(command) {
			return t
		}
	}
	return treatment{}
}

// tools are the other programs that a page may run. Those that it may only name are in checks.
var tools = []string{"cat", "curl", "head", "jq", "mkdir", "sleep"}

const repository = "../../.."

func TestManual(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	must(t, err)
	for _, name := range []string{"README.md", "CONTRIBUTING.md", "examples/README.md"} {
		pages = append(pages, filepath.Join(repository, name))
	}
	for _, path := range pages {
		t.Run(strings.TrimPrefix(path, repository+"/"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			must(t, err)
			p, err := readPage(string(text))
			must(t, err)
			checker := newSession(t, false)
			for _, c := range p.mentions {
				must(t, checker.do(c))
			}
			reader := newSession(t, true)
			for _, c := range p.commands {
				must(t, reader.do(c))
			}
		})
	}
}

func TestHelpExamples(t *testing.T) {
	t.Parallel()
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Hidden || cmd.Name() == "completion" {
			return
		}
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			t.Parallel()
			commands, err := parseCommands(cmd.Example, 1)
			if err != nil || len(commands) == 0 {
				t.Fatalf("has no examples (%v)", err)
			}
			reader := newSession(t, need.All())
			for _, c := range commands {
				must(t, reader.do(c))
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRoot(nil))
}

func TestFaultyPagesFail(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"    likewise --help":                                       "fence it",
		"```\n$ likewise --help\n```":                               "fence it",
		"```sh\nlikewise solve gone.json | likewise --help\n```":    "exit status 2, want 0",
		"```sh\nlikewise --help  # exit status 1\n```":              "exit status 0, want 1",
		"```console\n$ likewise apply out '[[1]]'\n2\n```":          "the page shows",
		"```sh\nlikewise apply out '[[1]]'\n```\n```output\n2\n```": "the page shows",
		"```sh\nmake\n```":                                          "neither run nor checked",
		"```sh\ncurl 127.0.0.1:0\n```":                              "a server that the page started",
		"`likewise align fits`":                                     `no command "fits"`,
		"`likewise solve --fast`":                                   "unknown flag: --fast",
		"`go test ./internal/gone`":                                 "no Go files",
		"`go test -run 'Stems\\|Gone' ./internal/ui/cli`":           `no test matches "Gone"`,
		"`go run ./internal/dev/release -fast`":                     "no flag -fast",
		"`bash .ci/run lunch`":                                      "lunch",
	} {
		p, err := readPage(text)
		if err == nil {
			s := newSession(t, len(p.commands) > 0)
			for _, c := range slices.Concat(p.commands, p.mentions) {
				err = errors.Join(err, s.do(c))
			}
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

// A session is the shell in which one page's commands are run.
type session struct {
	t       *testing.T
	dir     string
	shell   *interp.Runner
	stdout  lockedBuffer
	stderr  lockedBuffer
	running bool // or else commands are only checked
	// servers has the real address of each server, by the one that the page gave it.
	servers map[string]string
	slurm   string
}

// A lockedBuffer takes the output of all the commands of a pipeline.
type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func newSession(t *testing.T, running bool) *session {
	t.Helper()
	s := &session{t: t, dir: t.TempDir(), running: running, servers: map[string]string{}}
	var err error
	s.shell, err = interp.New(
		interp.Dir(s.dir), interp.Env(expand.ListEnviron(append(os.Environ(), "HOME="+s.dir)...)),
		interp.Params("-o", "pipefail"), interp.StdIO(nil, &s.stdout, &s.stderr),
		interp.CallHandler(s.rewrite), interp.ExecHandlers(s.execute))
	must(t, err)
	return s
}

// prepare gives a command what it needs.
func (s *session) prepare(c command) {
	if s.running && treatmentOf(c.text).slow && !need.All() {
		s.t.Logf("from line %d, commands are only checked; LIKEWISE_TEST=all runs them", c.line)
		s.running = false
	}
	examples := filepath.Join(s.dir, "examples")
	if _, err := os.Stat(examples); err != nil && (s.running || strings.HasPrefix(c.text, "cd ")) {
		must(s.t, os.CopyFS(examples, os.DirFS(filepath.Join(repository, "examples"))))
	}
	if !s.running {
		return
	}
	for word := range strings.FieldsSeq(c.text) {
		if slices.Contains(tools, word) {
			need.Program(s.t, word)
		}
	}
	if strings.Contains(c.text, "--on slurm") && s.slurm == "" {
		s.slurm = startSlurm(s.t)
		export, err := parseCommands(fmt.Sprintf("export SLURM_CONF='%s'", s.slurm), 0)
		must(s.t, err)
		must(s.t, s.shell.Run(s.t.Context(), export[0].statement))
	}
}

func (s *session) do(c command) error {
	s.prepare(c)
	s.stdout.text.Reset()
	s.stderr.text.Reset()
	c.statement.Background = false // a server is left running without it
	err := s.shell.Run(s.t.Context(), c.statement)
	status, exited := errors.AsType[interp.ExitStatus](err)
	printed := s.stdout.text.String()
	switch {
	case err != nil && !exited:
	case !s.running:
		return nil
	case int(status) != c.status:
		err = fmt.Errorf("exit status %d, want %d\n%s%s", int(status), c.status, printed, &s.stderr.text)
	case !c.prints(printed) && !c.prints(s.stderr.text.String()):
		err = fmt.Errorf("prints\n%s%sbut the page shows\n%s", printed, &s.stderr.text, c.output)
	default:
		return nil
	}
	return fmt.Errorf("line %d: %s: %w", c.line, c.text, err)
}

// rewrite is called by the shell before every command, including its builtins.
func (s *session) rewrite(_ context.Context, args []string) ([]string, error) {
	switch {
	case args[0] == "./likewise":
		return slices.Replace(args, 0, 1, "likewise"), nil
	case len(args) >= 3 && strings.Join(args[:3], " ") == "go run ./cmd/likewise":
		return slices.Replace(args, 0, 3, "likewise"), nil
	case args[0] == "kill" && (len(s.servers) > 0 || !s.running):
		clear(s.servers) // they end with the test
		return []string{"true"}, nil
	}
	return args, nil
}

func (s *session) execute(run interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		name := args[0]
		if check, ok := checks[name]; ok && (name != "likewise" || !s.running) {
			return check(args[1:])
		}
		if name != "likewise" && !slices.Contains(tools, name) {
			return fmt.Errorf("%s is neither run nor checked (add it to tools or checks)", name)
		}
		if !s.running {
			return nil
		}
		treated := slices.Concat(args, strings.Fields(treatmentOf(strings.Join(args, " ")).flags))
		switch {
		case name == "curl" && !s.redirect(treated):
			return errors.New("curl may call only a server that the page started with --addr")
		case name == "likewise" && len(args) > 1 && args[1] == "serve" && !slices.Contains(args, "--help"):
			return s.serve(interp.HandlerCtx(ctx).Dir, args, treated)
		}
		return run(ctx, treated)
	}
}

// serve starts a server on a free port, and leaves it running until the test ends.
func (s *session) serve(dir string, typed, treated []string) error {
	cmd := exec.CommandContext(s.t.Context(), treated[0], treated[1:]...)
	cmd.Dir, cmd.Stderr = dir, s.t.Output()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.t.Cleanup(func() { _ = cmd.Wait() }) // interrupted
	line, err := bufio.NewReader(io.TeeReader(stdout, &s.stdout)).ReadString('\n')
	url := regexp.MustCompile(`http://(127\.0\.0\.1:\d+)`).FindStringSubmatch(line)
	if url == nil {
		return errors.Join(fmt.Errorf("printed %q, want a URL", line), err)
	}
	if i := slices.Index(typed, "--addr"); i >= 0 {
		s.servers[typed[i+1]] = url[1]
	}
	return nil
}

// redirect puts the real addresses of the page's servers in args, and reports whether these name no other.
func (s *session) redirect(args []string) (ok bool) {
	address := regexp.MustCompile(`^(?:\w+://([^/]+)|([\w.]+:\d+)(?:/|$))`)
	for i, arg := range args {
		if match := address.FindStringSubmatch(arg); match != nil {
			typed := match[1] + match[2]
			if s.servers[typed] == "" {
				return false
			}
			args[i], ok = strings.Replace(arg, typed, s.servers[typed], 1), true
		}
	}
	return ok
}
