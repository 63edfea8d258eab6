package svg

import "github.com/likewise/likewise/internal/format/picture/pdf"

// A writer collects PDF's operators, and the objects that they name.
type writer struct {
	pdf.Writer
	content []byte // operators that are not yet in a stream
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

// state returns the operator that sets some parameters of the graphics state.
func (w *writer) state(entries string) string {
	return w.Resource("ExtGState", "<<"+entries+">>") + "gs\n"
}

// form returns the operator that draws content as one object, to which the graphics state applies as a whole.
func (w *writer) form(entries, content string) string {
	return w.Resource("XObject", pdf.Stream("/Subtype/Form"+entries, content)) + "Do\n"
}

// isolated is the entry that makes a form a transparency group.
const isolated = "/Group<</S/Transparency/I true/CS/DeviceRGB>>"

// masked returns the operators that draw content through the Alpha or the Luminosity of mask.
func (w *writer) masked(content, kind, mask string) string {
	group := w.Object(pdf.Stream("/Subtype/Form"+isolated, mask))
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
