package taskfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/color"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

const panelWidth, panelHeight = 24, 20

// panelGrey gives each panel its own grey, with a black left edge.
func panelGrey(panel, x int) byte { return byte(min(x, 1) * (100 + panel)) }

func npy(kind, shape string, data []byte) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }\n", kind, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + string(data)
}

// archive zips arrays, which are given as a name and then its content.
func archive(method uint16, arrays ...string) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for pair := range slices.Chunk(arrays, 2) {
		f, _ := w.CreateHeader(&zip.FileHeader{Name: pair[0] + ".npy", Method: method}) // a buffer cannot fail
		_, _ = f.Write([]byte(pair[1]))
	}
	_ = w.Close()
	return file.String()
}

func panels() (planar, interleaved []byte) {
	const area = panelWidth * panelHeight
	for i := range ravenPanels * area {
		planar = append(planar, panelGrey(i/area, i%panelWidth))
		interleaved = append(interleaved, panelGrey(i%ravenPanels, i/ravenPanels%panelWidth))
	}
	return planar, interleaved
}

func TestRavenLayouts(t *testing.T) {
	planar, interleaved := panels()
	target := npy("<i8", "()", []byte{5, 0, 0, 0, 0, 0, 0, 0})
	for name, file := range map[string]string{
		"stored.npz":      archive(zip.Store, "target", target, "image", npy("|u1", "(16, 20, 24)", planar)),
		"no extension":    archive(zip.Deflate, "image", npy("|u1", "(16L, 20L, 24L)", planar), "target", target),
		"pgm.npz":         archive(zip.Deflate, "image", npy("|u1", "(20, 24, 16)", planar), "target", target),
		"interleaved.NPZ": archive(zip.Deflate, "image", npy("|u1", "(20, 24, 16)", interleaved), "target", target),
	} {
		e := parseOne(t, name, file)
		want := task.Layout{Form: task.Matrix, Rows: 3, Columns: 3, Missing: 8}
		if e.Err != nil || e.Task.Layout != want || len(e.Task.Cells) != 8 || *e.Truths[0].Choice != 5 {
			t.Fatalf("%s: got %+v, %+v, %v", name, e.Task.Layout, e.Truths, e.Err)
		}
		boards, err := Open(e.Task.All(), MaxPixels)
		if err != nil || len(boards) != ravenPanels {
			t.Fatalf("%s: %d boards, %v", name, len(boards), err)
		}
		for i, b := range boards {
			for _, x := range []int{0, 1, panelWidth - 1} {
				if got := color.GrayModel.Convert(b.Picture.At(x, panelHeight-1)); got != (color.Gray{Y: panelGrey(i, x)}) {
					t.Errorf("%s: panel %d has %v in column %d", name, i, got, x)
				}
			}
		}
	}
}

func TestRavenErrors(t *testing.T) {
	image := npy("|u1", "(16, 1, 1)", make([]byte, 16))
	for _, c := range [][2]string{
		{archive(zip.Store, "image", image)[:100], "is not a whole .npz file"},
		{archive(zip.Store, "other", image), `has no array "image"`},
		{archive(zip.Store, "image", npy("|u1", "(4, 2, 2)", make([]byte, 16))), "image: expected the shape [16 HEIGHT WIDTH]"},
		{archive(zip.Store, "image", npy("|u1", "(16, 0, 0)", nil)), "image: expected the shape"},
		{archive(zip.Store, "image", npy("|i1", "(16, 1, 1)", bytes.Repeat([]byte{255}, 16))), "image: expected greys from 0 to 255, found -1"},
	} {
		wantError(t, parseOne(t, "t.npz", c[0]).Err, "t.npz: "+c[1])
	}
	e := parseOne(t, "t.npz", archive(zip.Store, "image", image, "target", npy("|u1", "()", []byte{8})))
	wantError(t, e.Truths[0].Err, "t.npz: target: expected one index from 0 to 7")
}

func TestFolderSkipsOtherArrays(t *testing.T) {
	t.Chdir(t.TempDir())
	image := npy("|u1", "(16, 1, 1)", make([]byte, 16))
	write(t, "set/RAVEN_1_test.npz", archive(zip.Store, "image", image))
	write(t, "set/weights.npz", archive(zip.Store, "layer", image))
	entries := slices.Collect(Read(textfile.Input{}, "set"))
	if len(entries) != 1 || entries[0].Err != nil || entries[0].Truths[0] != (Truth{}) {
		t.Errorf("got %+v, want one task with no truth", entries)
	}
}
