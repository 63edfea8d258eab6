package taskfile

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

const bom = "\ufeff"

// clean is a task as Marshal writes it.
const clean = `{"train":[{"input":[{"shape":"café","x":1,"y":0}],"output":[]}],"test":[{"input":[[1,2]],"output":[[3]]}]}`

const cleanYAML = `# a comment
Train:
  - input: [{shape: Café, x: 01, y: 0.0}]
    output: []
test:
  - input: [[1, 2]]
    output: [[3]]
`

func indented(indent string) string {
	var buf bytes.Buffer
	_ = json.Indent(&buf, []byte(clean), "", indent)
	return buf.String()
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := disk.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

// summary lists the names of the entries, with ! after each bad one. The good
// ones must be the clean task.
func summary(t *testing.T, stdin io.Reader, paths ...string) string {
	t.Helper()
	var names []string
	for e := range Read(textfile.Input{Stdin: stdin}, paths...) {
		name := filepath.ToSlash(e.Name)
		if e.Err != nil {
			name += "!"
		} else if got := string(Marshal(e.Task, e.Truths)); got != clean {
			t.Errorf("%s read as %s", name, got)
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestSpellings(t *testing.T) {
	t.Chdir(t.TempDir())
	pretty := indented("  ")
	for name, text := range map[string]string{
		"BOM":           bom + pretty,
		"CRLF":          strings.ReplaceAll(pretty, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(pretty, "\n", "\r"),
		"blank lines":   "\n\n" + strings.ReplaceAll(pretty, "\n", "\n \n") + "\n\x1a",
		"no indent":     indented(""),
		"UTF-16LE":      inUTF16(binary.LittleEndian, bom+pretty),
		"UTF-16BE":      inUTF16(binary.BigEndian, bom+pretty),
		"bare UTF-16LE": inUTF16(binary.LittleEndian, pretty),
		"bare UTF-16BE": inUTF16(binary.BigEndian, pretty),
		"Windows-1252":  strings.ReplaceAll(clean, "é", "\xe9"),
		"escapes":       strings.NewReplacer("é", `\u00e9`, `"x"`, `"\u0078"`).Replace(clean),
		"upper case":    strings.ToUpper(clean),
		"decomposed":    strings.ReplaceAll(clean, "é", "e\u0301"),
		"pasted":        "```json\n// a note\n" + pretty + "\n```",
		"padded name":   strings.ReplaceAll(clean, "café", " café "),
		"numbers":       strings.NewReplacer("1", "1.0", "2", "2e0", "3", `"3"`, "0", "-0").Replace(clean),
		"lone objects":  strings.NewReplacer(`[{"input"`, `{"input"`, `]}],"test"`, `]},"test"`, `]]}]}`, `]]}}`).Replace(clean),
		"unknown keys":  `{"name":"a \" } [","name":{"train":null},` + clean[1:],
		"YAML":          cleanYAML,
		"YAML, UTF-16":  inUTF16(binary.LittleEndian, bom+strings.ReplaceAll(cleanYAML, "\n", "\r\n")),
	} {
		t.Run(name, func(t *testing.T) {
			for _, file := range []string{"t.JSON", "t.jsonl", "t.txt"} {
				write(t, file, text)
				if got := summary(t, nil, file); !strings.HasPrefix(got, file) || strings.ContainsAny(got, "! ") {
					t.Errorf("got %s, want one good task", got)
				}
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	t.Chdir(t.TempDir())
	expand := strings.NewReplacer("TASK", clean, "PRETTY", indented(" "), "CUT", clean[:30], "OPEN", clean[:10], "YAML", cleanYAML)
	for _, c := range []struct{ file, text, want string }{
		{"t.json", "TASK\n", "t.json"},
		{"t.jsonl", "TASK", "t.jsonl:1"},
		{"t.json", "TASK\r\n\r\nTASK\rTASK", "t.json:1 t.json:3 t.json:4"},
		{"t.json", "[TASK,TASK]", "t.json[0] t.json[1]"},
		{"t.jsonl", "[\nPRETTY,\n7,\nTASK\n]\n", "t.jsonl[0] t.jsonl[1]! t.jsonl[2]"},
		{"t.json", "[TASK,TASK", "t.json[0] t.json[1] t.json!"},
		{"t.json", "[TASK,CUT", "t.json[0] t.json[1]!"},
		{"t.json", "[\nTASK,\nCUT\nTASK\n]", "t.json[0] t.json[1]! t.json[2]"},
		{"t.jsonl", "CUT\nTASK\nOPEN\nnonsense\n{}\n[1]\nTASK x\nTASK,\n", "t.jsonl:1! t.jsonl:2 t.jsonl:3! t.jsonl:4! t.jsonl:5! t.jsonl:6! t.jsonl:7! t.jsonl:8"},
		{"t.jsonl", "OPEN\n\"text\"\nTASK", "t.jsonl:1! t.jsonl:3"},
		{"t.jsonl", "OPEN\n{\"a\":1}\nTASK", "t.jsonl:1! t.jsonl:3"},
		{"-", "OPEN\n\nTASK\nCUT\nCUT\nTASK", "stdin:1! stdin:3 stdin:4! stdin:5! stdin:6"},
		{"-", "TASK" + bom + "TASKTASK\nPRETTY", "stdin:1 stdin:1 stdin:1 stdin:2"},
		{"t.json", "{\n\"train\n\": [\n1,\n2]}\nPRETTY", "t.json:1! t.json:6"},
		{"t.json", "[\n {\n  \"train\": ?\n },\n {\n  " + clean[1:] + "\n]", "t.json[0]! t.json[1]"},
		{"t.jsonl", "OPEN\nTASK\nOPEN\nOPEN\nTASK", "t.jsonl:1! t.jsonl:2 t.jsonl:3! t.jsonl:4! t.jsonl:5"},
		{"t.jsonl", "TASK\n\x00\x81\xff\n" + strings.ReplaceAll(clean, "é", "\xe9") + "\nTASK", "t.jsonl:1 t.jsonl:2! t.jsonl:3 t.jsonl:4"},
		{"t.json", "[\nTASK,\n" + clean[1:] + ",\nTASK\n]", "t.json[0] t.json[1]! t.json[2]"},
		{"t.txt", "Dear reader,\nthis is a letter.\n", "t.txt!"},
		{"t.yaml", "YAML---\nYAML---\n", "t.yaml[0] t.yaml[1]"},
		{"t.yml", "TASK", "t.yml"},
	} {
		text := expand.Replace(c.text)
		write(t, "./"+c.file, text)
		if got := summary(t, iotest.OneByteReader(strings.NewReader(text)), c.file); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestOverlongLine(t *testing.T) {
	text := clean + "\n{\"pad\":\"" + strings.Repeat("x", jsonfile.MaxBytes) + "\"}\n" + clean
	if got, want := summary(t, strings.NewReader(text), "-"), "stdin:1 stdin:2! stdin:3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestStreams(t *testing.T) {
	tooFar := readerFunc(func([]byte) (int, error) {
		t.Error("read past a whole task before yielding it")
		return 0, io.EOF
	})
	for range Read(textfile.Input{Stdin: io.MultiReader(strings.NewReader(clean+"\n"), tooFar)}, "-", "-") {
		break
	}
	broken := io.MultiReader(strings.NewReader(clean+"\n"), iotest.ErrReader(errors.New("broken")))
	if got, want := summary(t, broken, "-"), "stdin:1 stdin!"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"t10.json", "T9.JSON", "t02/spec.yml", "t1.ndjson", ".t.json", ".git/t.json", "__MACOSX/t.json", "none/notes.txt"} {
		write(t, "d/"+name, clean)
	}
	_ = os.Symlink("..", "d/t02/loop") // Windows may refuse
	got := summary(t, nil, "./d/", "d/none", "missing")
	if want := "./d/t1.ndjson:1 ./d/t02/spec.yml ./d/T9.JSON ./d/t10.json d/none! missing!"; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestFoldersSkipWorldFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "d/a.json", clean)
	write(t, "d/broken.yml", "version: 1\ntest: []\n")
	write(t, "d/world.yml", "version: 1\nboard: 5x4\n")
	if got, want := summary(t, nil, "d/", "d/world.yml"), "d/a.json d/broken.yml! d/world.yml!"; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestReadBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	const objects = `[{"shape":"pi","x":2,"y":1}]`
	write(t, "d/board.json", bom+strings.ToUpper(objects))
	write(t, "d/named.json", `"a.png"`)
	write(t, "scan", "\x89PNG")
	for arg, want := range map[string]string{
		"-":                           objects,
		" " + objects:                 objects,
		`{"objects":` + objects + `}`: objects,
		"d/board.json":                objects,
		"[[1],[2]]":                   "[[1],[2]]",
		"d/named.json":                `"d/a.png"`,
		"a.JPG":                       `"a.JPG"`,
		"[1].png":                     `"[1].png"`,
		"scan":                        `"scan"`,
		"missing.json":                "missing.json: not found",
		clean:                         "board: holds a task, not a board",
		`[{"shape":"pi","x":2}]`:      `board[0]: "y" is missing`,
	} {
		b, err := ReadBoard(textfile.Input{Stdin: strings.NewReader(objects)}, arg)
		written, _ := json.Marshal(b.jsonValue())
		got := string(written)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", arg, got, want)
		}
	}
}

func TestOutsideData(t *testing.T) {
	for name, want := range map[string]int{"boards": 604, "authors": 1, "pictures": 96, "kiva": 56, "arc/open": 300, "arc/one-d": 90, "arc/mini": 149} {
		entries := slices.Collect(Read(textfile.Input{}, need.Data(t, name)))
		if len(entries) != want {
			t.Errorf("%s: %d tasks, want %d", name, len(entries), want)
		}
		for _, e := range entries {
			if e.Err != nil || e.Truths[0].Err != nil {
				t.Fatal(e.Err, e.Truths)
			}
			if b := e.Task.Queries[0]; b.Path != "" {
				if _, err := load(b, picture.Load); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		clean, cleanYAML, twoTasks, `{"a": [[[1]]], "b": [{"attempt_1": [[0]]}]}`, indented(" "), "[" + clean + "," + clean + "]", clean[:30] + "\r\n" + clean,
		inUTF16(binary.BigEndian, clean), "examples: &a [{input: a.png, output: b.png}]\nquery: *a",
		`{"train":{"input":[],"output":[]},"test":{"input":[],"choices":[[],[[1]]],"choice":1}}`,
		holding(dataURL(3, 2)), holding("data:;base64,R0lGODlh"), holding("data:,"),
		archive(zip.Store, "image", npy("|u1", "(1, 2, 16)", make([]byte, 32)), "target", npy("|u1", "()", []byte{1})),
	} {
		f.Add(seed)
	}
	for seed := range puzzles {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkParse(t, text)
		entries := slices.Collect(Read(textfile.Input{Stdin: strings.NewReader(text)}, "-"))
		if len(entries) == 0 {
			t.Fatal("no entry")
		}
		for _, e := range entries {
			if e.Err != nil {
				if message := e.Err.Error(); !strings.HasPrefix(message, e.Name) || len(message) > 1000 {
					t.Fatalf("bad message %q", message)
				}
				continue
			}
			line := Marshal(e.Task, e.Truths)
			again := slices.Collect(Read(textfile.Input{Stdin: bytes.NewReader(line)}, "-"))
			if len(again) != 1 || !bytes.Equal(Marshal(again[0].Task, again[0].Truths), line) {
				t.Fatalf("%s read back as %+v", line, again)
			}
		}
	})
}

// BenchmarkRead times one line of a batch of three-example tasks.
func BenchmarkRead(b *testing.B) {
	const objects = `[{"shape":"triangle","x":2,"y":0},{"shape":"tau","x":1,"y":1},{"shape":"m","x":0,"y":2}]`
	const pair = `{"input":` + objects + `,"output":` + objects + `}`
	const line = `{"train":[` + pair + "," + pair + "," + pair + `],"test":[` + pair + "]}\n"
	endless := func() io.Reader {
		var batch strings.Reader
		text := strings.Repeat(line, 100)
		return readerFunc(func(p []byte) (int, error) {
			if batch.Len() == 0 {
				batch.Reset(text)
			}
			return batch.Read(p)
		})
	}
	b.Run("taskfile", func(b *testing.B) {
		b.ReportAllocs()
		for e := range Read(textfile.Input{Stdin: endless()}, "-") {
			if e.Err != nil {
				b.Fatal(e.Err)
			}
			if !b.Loop() {
				break
			}
		}
	})
	b.Run("encoding-json", func(b *testing.B) {
		b.ReportAllocs()
		dec := json.NewDecoder(endless())
		for b.Loop() {
			var task struct {
				Train, Test []struct{ Input, Output []task.Object }
			}
			if err := dec.Decode(&task); err != nil {
				b.Fatal(err)
			}
		}
	})
}
