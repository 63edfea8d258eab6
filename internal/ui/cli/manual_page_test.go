//go:build unix

package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

type page struct {
	commands []command // in blocks
	mentions []command // in sentences and tables
}

type command struct {
	statement *syntax.Stmt
	text      string
	line      int
	status    int
	// output is what the page shows, if anything. It is all of the output unless partial.
	output  string
	partial bool
}

var (
	commandLine = regexp.MustCompile(`^\s*(\$ |(\./)?likewise |go (build|doc|generate|install|run|test|vet|-C) |bash |curl |apt-get |LIKEWISE_\w+=\S+ )`)
	codeSpan    = regexp.MustCompile("`([^`]+)`")
	exitStatus  = regexp.MustCompile(`exit status (\d+)`)
	someTime    = regexp.MustCompile(`\b\d[\d.]*[nµm]?s\b|"seconds": ?[\d.e-]+`)
)

func readPage(text string) (p page, err error) {
	line := 1
	// Splitting at the fences gives prose and blocks alternately.
	for i, part := range regexp.MustCompile("(?m)^ *```").Split(text, -1) {
		if i%2 == 0 {
			err = p.addProse(part, line)
		} else {
			language, body, _ := strings.Cut(part, "\n")
			err = p.addBlock(language, body, line+1)
		}
		if err != nil {
			return page{}, err
		}
		line += strings.Count(part, "\n")
	}
	return p, nil
}

func (p *page) addProse(text string, first int) error {
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t") {
			if err := noCommands(line, first+i); err != nil {
				return err
			}
		}
	}
	for _, at := range codeSpan.FindAllStringSubmatchIndex(text, -1) {
		code := strings.NewReplacer(`\|`, "|", "\n", " ").Replace(text[at[2]:at[3]])
		if commandLine.MatchString(code) {
			commands, err := parseCommands(code, first+strings.Count(text[:at[2]], "\n"))
			if err != nil {
				return err
			}
			p.mentions = append(p.mentions, commands...)
		}
	}
	return nil
}

func (p *page) addBlock(language, body string, first int) error {
	switch {
	case language == "sh":
		return p.addCommands(body, first)
	case language == "console":
		for _, entry := range strings.Split("\n"+strings.TrimSuffix(body, "\n"), "\n$ ")[1:] {
			typed := regexp.MustCompile(`(.*\\\n)*.*`).FindString(entry)
			if err := p.addCommands(typed, first); err != nil {
				return err
			}
			p.commands[len(p.commands)-1].output = strings.TrimPrefix(entry[len(typed):], "\n")
			first += 1 + strings.Count(entry, "\n")
		}
		if !strings.HasPrefix(body, "$ ") {
			return fmt.Errorf(`line %d: a console block starts with "$ "`, first)
		}
		return nil
	case language == "output" && len(p.commands) > 0:
		last := &p.commands[len(p.commands)-1]
		last.output, last.partial = body, true
		return nil
	}
	return noCommands(body, first)
}

func (p *page) addCommands(text string, first int) error {
	commands, err := parseCommands(text, first)
	p.commands = append(p.commands, commands...)
	return err
}

// noCommands fails the test if text holds a command in a place where it would be neither run nor checked.
func noCommands(text string, first int) error {
	for i, line := range strings.Split(text, "\n") {
		if commandLine.MatchString(line) && !strings.HasPrefix(line, "likewise version") {
			return fmt.Errorf("line %d: %q is a command, so fence it as sh or console", first+i, line)
		}
	}
	return nil
}

func parseCommands(text string, first int) (commands []command, err error) {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, fmt.Errorf("from line %d: %w", first, err)
	}
	for _, s := range file.Stmts {
		c := command{statement: s, text: text[s.Pos().Offset():s.End().Offset()], line: first + int(s.Pos().Line()) - 1}
		for node := range syntax.Preorder(s) {
			if comment, ok := node.(*syntax.Comment); ok && exitStatus.MatchString(comment.Text) {
				c.status, _ = strconv.Atoi(exitStatus.FindStringSubmatch(comment.Text)[1]) // only digits
			}
		}
		commands = append(commands, c)
	}
	return commands, nil
}

// prints reports whether text is what the page shows.
func (c command) prints(text string) bool {
	if c.output == "" {
		return true
	}
	var pattern strings.Builder
	for line := range strings.Lines(someTime.ReplaceAllString(c.output, "…")) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(line, "\n")), "…", ".*") + `\n`)
		}
	}
	anchored := `\A` + pattern.String() + `\z`
	if c.partial {
		anchored = `(?m)^` + pattern.String()
	}
	return regexp.MustCompile(anchored).MatchString(strings.TrimSuffix(text, "\n") + "\n")
}
