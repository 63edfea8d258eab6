package pdf

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/likewise/likewise/internal/geom"
)

// A Writer builds a file of one page, by which PDFium is made to draw what came in another format. The file need suit
// no other reader. The zero value is ready for use.
type Writer struct {
	objects   []string          // numbered from 2, as the resources come first
	resources map[string][]byte // the entries of each kind
	size      int
}

// resourcesEntry refers to the resources, which the page shares with every stream.
const resourcesEntry = "/Resources 1 0 R"

// Size returns the number of bytes in the objects so far.
func (w *Writer) Size() int { return w.size }

// Object adds an object, and returns a reference to it.
func (w *Writer) Object(body string) string {
	w.objects = append(w.objects, body)
	w.size += len(body)
	return fmt.Sprintf("%d 0 R", len(w.objects)+1)
}

// Resource adds an ExtGState, a Pattern or an XObject, and returns its name as an operand.
func (w *Writer) Resource(kind, body string) string {
	if w.resources == nil {
		w.resources = make(map[string][]byte)
	}
	name := fmt.Sprintf("/R%d ", len(w.objects))
	w.resources[kind] = append(w.resources[kind], name+w.Object(body)...)
	return name
}

// File ends the file with a page of the given size in points, and returns it.
func (w *Writer) File(size geom.Vec, content string) []byte {
	page := w.Object("<</Type/Page/MediaBox[0 0 " + Operands(size.X, size.Y) + "]" + resourcesEntry +
		"/Contents " + w.Object(Stream("", content)) + ">>")
	root := w.Object("<</Type/Catalog/Pages " + w.Object("<</Type/Pages/Count 1/Kids["+page+"]>>") + ">>")
	resources := fmt.Sprintf("<</ExtGState<<%s>>/Pattern<<%s>>/XObject<<%s>>>>",
		w.resources["ExtGState"], w.resources["Pattern"], w.resources["XObject"])

	var file, offsets bytes.Buffer
	file.WriteString("%PDF-1.7\n")
	for i, body := range append([]string{resources}, w.objects...) {
		fmt.Fprintf(&offsets, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, body)
	}
	count := len(w.objects) + 2
	fmt.Fprintf(&file, "xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %d/Root %s>>\nstartxref\n%d\n%%%%EOF\n",
		count, &offsets, count, root, file.Len())
	return file.Bytes()
}

// Stream returns the body of an object that is a stream.
func Stream(entries, content string) string {
	return fmt.Sprintf("<<%s%s/Length %d>>stream\n%s\nendstream", entries, resourcesEntry, len(content), content)
}

// Operands returns numbers in the syntax of PDF, each with a space after it.
func Operands(numbers ...float64) string {
	const limit = 1e9 // PDF has no exponents, and its integers have 32 bits
	text := make([]byte, 0, 64)
	for _, n := range numbers {
		if !(math.Abs(n) > 1/limit) {
			n = 0
		}
		text = append(strconv.AppendFloat(text, min(max(n, -limit), limit), 'f', -1, 32), ' ')
	}
	return string(text)
}
