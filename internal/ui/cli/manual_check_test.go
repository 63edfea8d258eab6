//go:build unix

package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// checks holds a check for each program that the manual names but that a test cannot always run. Each is given the
// arguments, and verifies that the commands, flags, packages and tests that they name exist.
var checks = map[string]func(args []string) error{
	"likewise": checkLikewise,
	"go":       checkGo,
	"bash":     checkCI,
	"apt-get":  checkPackages,
	"python3":  checkScript,
}

// checkLikewise checks commands and flags but not values, since a sentence may have a placeholder such as DIR for
// one.
func checkLikewise(args []string) error {
	if len(args) > 0 && args[0] == strings.ToUpper(args[0]) {
		args = args[1:]
	}
	cmd, rest, err := newRoot(nil).Find(args)
	if err != nil {
		return err
	}
	onlyGroups := cmd.HasSubCommands() && !cmd.HasAvailableLocalFlags()
	if onlyGroups && len(rest) > 0 && rest[0] != strings.ToUpper(rest[0]) && rest[0][0] != '-' {
		return fmt.Errorf("%s has no command %q", cmd.CommandPath(), rest[0])
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	return cmd.Flags().ParseAll(rest, func(*pflag.Flag, string) error { return nil })
}

// goFlags are those of the go command that the manual uses, and whether each takes a value.
var goFlags = map[string]bool{
	"C": true, "o": true, "run": true, "bench": true, "benchtime": true, "count": true, "fuzz": true, "fuzztime": true,
	"timeout": true, "vet": true, "v": false, "race": false, "all": false,
}

func checkGo(args []string) error {
	var words []string
	flags := map[string]string{}
	for i := 0; i < len(args); i++ {
		name, isFlag := strings.CutPrefix(args[i], "-")
		name, value, hasValue := strings.Cut(name, "=")
		takesValue, known := goFlags[name]
		if !isFlag {
			words = append(words, args[i])
			continue
		}
		if !hasValue && i+1 < len(args) && (takesValue || !known && args[i+1][0] != '-') {
			i++
			value = args[i]
		}
		flags[name] = value
	}
	if len(words) == 0 || !slices.Contains([]string{"build", "doc", "generate", "install", "run", "test", "vet"}, words[0]) {
		return fmt.Errorf("go %v is neither run nor checked", words)
	}
	var texts []string
	for _, pkg := range words[1:] {
		text, err := goSource(filepath.Join(repository, flags["C"], pkg))
		if err != nil {
			return err
		}
		texts = append(texts, text)
	}
	source := strings.Join(texts, "\n")
	if words[0] == "generate" && len(words) > 1 && !strings.Contains(source, "\n//go:generate ") {
		return fmt.Errorf("%v generates nothing", words[1:])
	}
	for name := range flags {
		if _, known := goFlags[name]; !known && !regexp.MustCompile(`flag\.\w+\((&\S+ )?"`+name+`"`).MatchString(source) {
			return fmt.Errorf("%v has no flag -%s", words[1:], name)
		}
	}
	return checkTests(source, flags["run"], flags["bench"], flags["fuzz"])
}

// goSource returns the text of a package's files, or with /... those of all below it.
func goSource(pkg string) (string, error) {
	root, below := strings.CutSuffix(pkg, "/...")
	var source []byte
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && (!below || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if err == nil && filepath.Ext(path) == ".go" {
			var text []byte
			text, err = os.ReadFile(path)
			source = append(source, text...)
		}
		return err
	})
	if len(source) == 0 {
		return "", fmt.Errorf("no Go files in %s", pkg)
	}
	return string(source), err
}

// checkTests looks for a function that each alternative of each pattern matches.
func checkTests(source string, patterns ...string) error {
	for _, pattern := range patterns {
		if pattern == "" || pattern == "-" || pattern == "^$" {
			continue
		}
		tests := regexp.MustCompile(`\nfunc ((?:Test|Benchmark|Example|Fuzz)\w*)`).FindAllStringSubmatch(source, -1)
		top, _, _ := strings.Cut(pattern, "/")
		for name := range strings.SplitSeq(top, "|") {
			matches := regexp.MustCompile(name).MatchString
			if !slices.ContainsFunc(tests, func(test []string) bool { return matches(test[1]) }) {
				return fmt.Errorf("no test matches %q", name)
			}
		}
	}
	return nil
}

func checkCI(args []string) error {
	if len(args) == 0 || args[0] != ".ci/run" {
		return fmt.Errorf("bash %v is neither run nor checked", args)
	}
	return inCI(`\nstep_%s\(\)`, args[1:])
}

// checkScript checks that a script of the project exists, and has the flags that it is given.
func checkScript(args []string) error {
	if len(args) == 0 {
		return nil
	}
	source, err := os.ReadFile(filepath.Join(repository, args[0]))
	if err != nil {
		return err
	}
	for _, arg := range args[1:] {
		if strings.HasPrefix(arg, "--") && !strings.Contains(string(source), `"`+arg+`"`) {
			return fmt.Errorf("%s has no flag %s", args[0], arg)
		}
	}
	return nil
}

// checkPackages accepts only packages that CI installs, as those are known to exist.
func checkPackages(args []string) error {
	if len(args) == 0 || args[0] != "install" {
		return fmt.Errorf("apt-get %v is neither run nor checked", args)
	}
	return inCI(`:%s\s`, args[1:])
}

func inCI(format string, words []string) error {
	script, err := os.ReadFile(filepath.Join(repository, ".ci", "run"))
	if err != nil {
		return err
	}
	for _, word := range words {
		if !regexp.MustCompile(fmt.Sprintf(format, regexp.QuoteMeta(word))).Match(script) {
			return fmt.Errorf(".ci/run has no %s", word)
		}
	}
	return nil
}
