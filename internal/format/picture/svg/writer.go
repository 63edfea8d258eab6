package svg

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/geom"
)

// A writer builds a PDF file of one page. An object's name, as a resource, is its number after an R.
type writer struct {
	content   []byte // operators that are not yet in a stream
	objects   []string
	resources map[string]*strings.Builder // the entries of each kind
	stored    int                         // bytes in objects
}

func (w *writer) write(operators ...string) {
	for _, text := range operators {
		w.content = append(w.content, text...)
	}
}

// cut takes back what was written since the content had the given length.
func (w *writer) cut(start int) string {
	text := string(w.content[start:])
	w.content = w.content[:start]
	return text
}

// capture returns what draw writes, instead of keeping it.
func (w *writer) capture(draw func()) string {
	start := len(w.content)
	draw()
	return w.cut(start)
}

// object adds an object, and returns a reference to it.
func (w *writer) object(body string) string {
	w.objects = append(w.objects, body)
	w.stored += len(body)
	return fmt.Sprintf("%d 0 R", len(w.objects))
}

// resource adds an object that operators can name, and returns the name.
func (w *writer) resource(kind, body string) string {
	reference := w.object(body)
	name := fmt.Sprintf("/R%d ", len(w.objects))
	if w.resources[kind] == nil {
		w.resources[kind] = new(strings.Builder)
	}
	w.resources[kind].WriteString(name + reference)
	return name
}

// state returns the operator that sets some parameters of the graphics state.
func (w *writer) state(entries string) string {
	return w.resource("ExtGState", "<<"+entries+">>") + "gs\n"
}

// form returns the operator that draws content as one object, to which the graphics state applies as a whole.
func (w *writer) form(entries, content string) string {
	return w.resource("XObject", stream("/Subtype/Form"+entries, content)) + "Do\n"
}

// isolated is the entry that makes a form a transparency group.
const isolated = "/Group<</S/Transparency/I true/CS/DeviceRGB>>"

// masked returns the operators that draw content through the Alpha or the Luminosity of mask.
func (w *writer) masked(content, kind, mask string) string {
	group := w.object(stream("/Subtype/Form"+isolated, mask))
	return "q " + w.state("/SMask<</S/"+kind+"/G "+group+">>") + w.form(isolated, content) + "Q\n"
}

func clipped(content string, clip path, rule string) string {
	if len(clip) == 0 {
		return ""
	}
	return "q " + clip.operators() + "W" + evenOdd(rule) + " n\n" + content + "Q\n"
}

func placed(content string, t transform) string {
	if t == identity || content == "" {
		return content
	}
	return "q " + t.operands() + "cm\n" + content + "Q\n"
}

// resourcesEntry stands for the resources of the page, which are known only at the end. They are the first object.
const resourcesEntry = "/Resources 1 0 R"

func newWriter() writer {
	return writer{objects: []string{""}, resources: make(map[string]*strings.Builder)}
}

func stream(entries, content string) string {
	return fmt.Sprintf("<<%s%s/Length %d>>stream\n%s\nendstream", entries, resourcesEntry, len(content), content)
}

// file returns the whole file, with a page of the given size in points.
func (w *writer) file(size geom.Vec, content string) []byte {
	resources := ""
	for _, kind := range []string{"ExtGState", "Pattern", "XObject"} {
		if entries := w.resources[kind]; entries != nil {
			resources += "/" + kind + "<<" + entries.String() + ">>"
		}
	}
	w.objects[0] = "<<" + resources + ">>"
	page := w.object("<</Type/Page/MediaBox[0 0 " + operands(size.X, size.Y) + "]" + resourcesEntry + "/Contents " + w.object(stream("", content)) + ">>")
	root := w.object("<</Type/Catalog/Pages " + w.object("<</Type/Pages/Count 1/Kids["+page+"]>>") + ">>")

	var file, offsets bytes.Buffer
	file.WriteString("%PDF-1.7\n")
	for i, body := range w.objects {
		fmt.Fprintf(&offsets, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, body)
	}
	count := len(w.objects) + 1
	fmt.Fprintf(&file, "xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %d/Root %s>>\nstartxref\n%d\n%%%%EOF\n",
		count, &offsets, count, root, file.Len())
	return file.Bytes()
}

// operands returns numbers in the syntax of PDF, each with a space after it.
func operands(numbers ...float64) string { return string(appendOperands(nil, numbers...)) }

func appendOperands(text []byte, numbers ...float64) []byte {
	const limit = 1e9 // PDF has no exponents, and its integers have 32 bits
	for _, n := range numbers {
		if !(math.Abs(n) > 1/limit) {
			n = 0
		}
		text = append(strconv.AppendFloat(text, min(max(n, -limit), limit), 'f', -1, 32), ' ')
	}
	return text
}
