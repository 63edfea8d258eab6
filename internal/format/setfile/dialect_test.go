package setfile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// awkwardNames are cells that a reader could take for something else. No two differ only by quotes.
var awkwardNames = []string{
	"tea", "green tea", "crème", "set", "answer", "id", "Total", "sep=;", "# one", "a,b", "a;b;c;d", "a|b", "a\tb", "it's", `back\`,
	`5" nail`, `"Best" blend`, `the "best"`, `"open`, `shut"`, `"`, `"quoted"`, `say "hi", twice`, "two\nlines", "one\n\nand, so, on",
}

// A dialect is a way of saving a table, and chance picks one.
type dialect struct {
	*rand.Rand
	separator, mark, group string
	number                 string // a format that adds a currency or a unit
	quoteAll, padded       bool
	careless               bool // only cells with a separator or a line break are quoted, and no quote is doubled
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func (d dialect) oneIn(n int) bool { return d.IntN(n) == 0 }

func newDialect(rng *rand.Rand) dialect {
	d := dialect{Rand: rng, separator: pick(rng, ",", ",", ";", "\t", "|"), mark: pick(rng, ".", ".", ",")}
	d.group = pick(rng, "", "", "\u00a0", "'", map[string]string{".": ",", ",": "."}[d.mark])
	d.number = pick(rng, "%s", "%s", "%s", "$%s", "%s €", "R$ %s", "CHF %s", "%s kr", "%s kg", "%scm")
	d.quoteAll, d.padded, d.careless = d.oneIn(4), d.oneIn(2), d.oneIn(4)
	return d
}

func (d dialect) money(cents int) string {
	digits := strconv.Itoa(max(cents, -cents) / 100)
	if len(digits) > 3 {
		digits = digits[:len(digits)-3] + d.group + digits[len(digits)-3:]
	}
	text := fmt.Sprintf(d.number, fmt.Sprintf("%s%s%02d", digits, d.mark, max(cents, -cents)%100))
	if cents < 0 {
		return fmt.Sprintf(pick(d.Rand, "-%s", "(%s)"), text)
	}
	return text
}

func (d dialect) line(cells ...string) string {
	cells = slices.Clone(cells)
	for i, cell := range cells {
		switch {
		case d.careless && (d.quoteAll || strings.ContainsAny(cell, d.separator+"\n")):
			cells[i] = `"` + cell + `"`
		case !d.careless && (d.quoteAll || strings.ContainsAny(cell, d.separator+"\n\"")):
			cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
	}
	return strings.Join(cells, d.separator) + "\n"
}

// remark returns a line of one cell, which a spreadsheet pads to the table's width.
func (d dialect) remark(text string, width int) string {
	if !d.padded {
		width = 1
	}
	return d.line(append([]string{text}, make([]string, width-1)...)...)
}

// write returns a random table, the options that it needs, and its sets as [plainSets] shows them.
func (d dialect) write() (text string, o Options, want string) {
	var (
		header   = pick(d.Rand, []string{"set", "item", "price", "answer"}, []string{"order", "item", "price, net", "cost"})
		order    = d.Perm(len(header))
		idFormat = pick(d.Rand, "%d", "s%d", "Shop %d")
		indexed  = d.oneIn(4)
		headless = !indexed && d.oneIn(8)
		rows     int
	)
	switch {
	case headless:
		o.ID, o.Answer = strconv.Itoa(1+slices.Index(order, 0)), strconv.Itoa(1+slices.Index(order, 3))
	case header[0] != "set":
		o.ID, o.Answer = header[0], header[3]
	}
	width := len(header)
	line := func(index string, cells ...string) string {
		var arranged []string
		if indexed {
			arranged = append(arranged, index)
		}
		for _, i := range order {
			arranged = append(arranged, cells[i])
		}
		width = len(arranged)
		return d.line(arranged...)
	}
	top := line(pick(d.Rand, "", "Unnamed: 0"), header...)
	if headless {
		top = ""
	}
	body, total, answerOnce := "", 0, d.oneIn(3)
	for set := range 3 + d.IntN(8) {
		answer := d.IntN(50)
		for object := range 1 + d.IntN(3) {
			name, cents, written := pick(d.Rand, awkwardNames...), d.IntN(400_000)-50_000, strconv.Itoa(answer)
			if d.careless && !d.oneIn(4) {
				name = "jam"
			}
			if answerOnce && object > 0 {
				written = ""
			}
			body += line(strconv.Itoa(rows), fmt.Sprintf(idFormat, set+1), name, d.money(cents), written)
			rows, total = rows+1, total+cents
			want += fmt.Sprintf("[%q %v]", strings.ReplaceAll(name, `"`, ""), float64(cents)/100)
		}
		want += fmt.Sprint("=", answer, ";")
		body += pick(d.Rand, "", "", "", "", "", "", "\n", d.remark("", width), top)
	}
	if d.oneIn(4) {
		body += line("", pick(d.Rand, "Total", "Grand total:", "Summe"), "", d.money(total), "")
	}
	if d.oneIn(3) && order[0] == 0 && !indexed {
		body += d.remark(pick(d.Rand, fmt.Sprintf("(%d rows)", rows), "Source: our own books", "# end"), width)
	}
	if d.oneIn(3) && !headless {
		top = d.remark("Sales; first quarter, by set", width) + pick(d.Rand, "", "\n", d.line("Sample", "2026")) + top
	}
	if d.oneIn(8) {
		top = "sep=" + d.separator + "\n" + top
	}
	return top + body, o, want
}

func (d dialect) encode(t *testing.T, text string) []byte {
	t.Helper()
	if d.oneIn(3) {
		text = strings.TrimSuffix(text, "\n")
	}
	text = strings.ReplaceAll(text, "\n", pick(d.Rand, "\n", "\r\n", "\r"))
	e := pick[encoding.Encoding](d.Rand, unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
	data, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// plainSets shows sets of a name and a number. It drops the quotes in names, of which a careless file does not say whose they are.
func plainSets(d *Data) (text string) {
	name := slices.IndexFunc(d.Features, func(c Column) bool { return c.Categories != nil })
	if len(d.Features) != 2 || name < 0 {
		return d.Summary
	}
	for _, set := range d.Sets {
		for _, object := range set.Objects {
			text += fmt.Sprintf("[%q %v]", strings.ReplaceAll(d.Features[name].Format(object[name]), `"`, ""), object[1-name])
		}
		text += fmt.Sprint("=", d.Answer.Format(set.Answer), ";")
	}
	return text
}

func TestEveryRowComesBackOrTheFileIsRefused(t *testing.T) {
	const files = 1000
	hasLine, refused := regexp.MustCompile(`^f:\d+: `), 0
	for seed := range uint64(files) {
		d := newDialect(rand.New(rand.NewPCG(seed, 0)))
		text, o, want := d.write()
		data, err := Read(bytes.NewReader(d.encode(t, text)), "f", o)
		switch {
		case err == nil && plainSets(data) != want:
			t.Errorf("seed %d: %+v\n%s\ngot  %s\nwant %s", seed, o, text, plainSets(data), want)
		case err != nil && (!d.careless || !hasLine.MatchString(err.Error())):
			t.Errorf("seed %d: %+v\n%s\ngot %v", seed, o, text, err)
		case err != nil:
			refused++
		}
	}
	if refused == 0 || refused > files/10 {
		t.Errorf("%d of %d files were refused, want some, and under a tenth", refused, files)
	}
}
