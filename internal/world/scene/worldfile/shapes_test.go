package worldfile

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene"
)

// onGround draws clip art, magnified, with a margin of the given ground.
func onGround(name string, ground color.Color, times int) image.Image {
	const margin = 20
	art := clipart.Draw(name, nil)
	dst := image.NewNRGBA(image.Rect(0, 0, times*art.Rect.Dx()+2*margin, times*art.Rect.Dy()+2*margin))
	draw.Draw(dst, dst.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.BiLinear.Scale(dst, dst.Rect.Inset(margin), art, art.Rect, draw.Over, nil)
	return dst
}

// loadFolder reads a world whose folder holds the pictures. A nil one is a file of text.
func loadFolder(t *testing.T, pictures map[string]image.Image) (scene.Design, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, img := range pictures {
		err := disk.Write(filepath.Join("art", name), []byte("some text"))
		if img != nil {
			err = picture.Save(filepath.Join("art", name), img)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return load(t, "version: 1\nshapes: art")
}

func TestShapes(t *testing.T) {
	d, err := loadFolder(t, map[string]image.Image{
		"Big_Fish.JPG":    onGround("fish", color.White, 4),
		"key.bmp":         onGround("key", color.NRGBA{0x10, 0x30, 0x20, 0xff}, 1),
		"square tile.png": onGround("square", color.Transparent, 2),
		"tree.tif":        clipart.Draw("tree", nil),
		"._tree.tif":      nil, "Thumbs.db": nil, "README.txt": nil, "old/boat.png": nil,
	})
	want := [][2]string{{"big-fish", "fish"}, {"key", "key"}, {"square-tile", "square"}, {"tree", "tree"}}
	if err != nil || len(d.Shapes) != len(want) {
		t.Fatalf("got %d shapes, %v; want %d", len(d.Shapes), err, len(want))
	}
	for i, s := range d.Shapes {
		size := s.Picture.Rect.Size()
		if s.Name != want[i][0] || max(size.X, size.Y) > scene.MaxShapeSide || s.Picture.NRGBAAt(0, 0).A != 0 {
			t.Errorf("%s of %v, with %v in its corner; want %s, small and cut out", s.Name, size, s.Picture.At(0, 0), want[i][0])
		}
		if !sprite.Alike(sprite.New(s.Picture, 1), sprite.New(clipart.Draw(want[i][1], nil), 1)) {
			t.Errorf("%s does not look like the clip art", s.Name)
		}
	}
}

func TestBadShapes(t *testing.T) {
	fish, crowd := clipart.Draw("fish", nil), map[string]image.Image{}
	for i := range scene.MaxShapes + 1 {
		crowd[fmt.Sprintf("s%d.png", i)] = nil
	}
	turned := sprite.Mark{Sprite: sprite.New(fish, 1), Pose: sprite.Pose{Turn: 2, Mirrored: true}}.Render().Image()
	for want, pictures := range map[string]map[string]image.Image{
		"void.png is blank":           {"void.png": image.NewNRGBA(image.Rect(0, 0, 40, 40))},
		"dot.png is blank":            {"dot.png": image.NewGray(image.Rect(0, 0, 1, 1))},
		"text.png: ":                  {"text.png": nil},
		"hake.png look alike":         {"cod.png": fish, "hake.png": turned},
		`would both be called "fish"`: {"fish.png": fish, "Fish.gif": fish},
		"1.png: rename the file":      {"1.png": fish},
		"(2).png: rename the file":    {"fish (2).png": fish},
		"keep at most 100":            crowd,
	} {
		if _, err := loadFolder(t, pictures); err == nil || !strings.HasPrefix(err.Error(), "world.yml:2: shapes: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want world.yml:2: shapes: … %s", err, want)
		}
	}
}

func TestBrokenLinkIsReported(t *testing.T) {
	enterCopy(t)
	if err := os.Symlink("gone.png", filepath.Join("shapes", "boat.png")); err != nil {
		t.Skip(err)
	}
	if _, _, err := Load(t.Context(), "version1.yml", textfile.Default); err == nil || !strings.Contains(err.Error(), "boat.png: not found") {
		t.Errorf("got %v, want boat.png: not found", err)
	}
}

func TestWithoutSources(t *testing.T) {
	got := withoutSources([]string{"boat.png", "boat.xcf", "car.svg", "notes.docx", "sun.jpg", "sun.png"})
	if want := "boat.png car.svg sun.jpg sun.png"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
