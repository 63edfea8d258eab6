package sprite

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// boardSide is that of the pictures of a test task, in pixels.
const boardSide = 240

// A backdrop gives the colour of each pixel behind the objects.
type backdrop func(x, y int) color.Color

func (b backdrop) with(items ...item) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, boardSide, boardSide))
	for at := range pointsOf(m.Rect) {
		m.Set(at.X, at.Y, b(at.X, at.Y))
	}
	for _, it := range items {
		it.paint(m)
	}
	return m
}

func either(isFirst bool, first, second color.Color) color.Color {
	if isFirst {
		return first
	}
	return second
}

var (
	skyBlue, grassGreen = color.RGBA{170, 220, 255, 255}, color.RGBA{120, 190, 130, 255}

	paper     backdrop = func(_, _ int) color.Color { return color.White }
	meadow    backdrop = func(_, y int) color.Color { return either(y < 160, skyBlue, grassGreen) }
	sceneries          = map[string]backdrop{
		"meadow":  meadow,
		"dots":    func(x, y int) color.Color { return either(x%22 < 6 && y%22 < 6, color.White, skyBlue) },
		"stripes": func(x, y int) color.Color { return either((x+y)%30 < 15, grassGreen, skyBlue) },
		"texture": func(x, y int) color.Color {
			wave := func(a, b float64) uint8 { return uint8(130 + 35*math.Sin(float64(x)/a+3*math.Sin(float64(y)/b))) }
			return color.RGBA{wave(3, 11), wave(7, 5), wave(13, 4), 255}
		},
	}
)

// moves are the items of two examples and a query, in which an object crosses the picture.
func moves(rng *rand.Rand) (boards [][]item) {
	for i := range 3 {
		it := item{name: pick(rng, names), colour: &colours[2*i%3], side: 60, x: 60, y: 60 + 60*float64(i)}
		boards = append(boards, []item{it})
		it.x = 180
		boards = append(boards, []item{it})
	}
	return boards[:5]
}

// checkItems checks that a scene has the items, and nothing else, if they were drawn from the given origin.
func checkItems(t *testing.T, s *Scene, origin image.Point, items []item) {
	t.Helper()
	if len(s.Objects) != len(items) {
		t.Errorf("found %d objects, want %d: %+v", len(s.Objects), len(items), items)
		return
	}
	for _, it := range items {
		nearest := math.Inf(1)
		for _, l := range s.Layers() {
			centre := l.Box.Min.Add(l.Box.Max).Times(0.5).Sub(geom.VecOf(origin))
			nearest = min(nearest, centre.Distance(geom.V(it.x, it.y)))
		}
		if nearest > 8 { // JPEG gives an object a faint halo
			t.Errorf("the nearest object to %+v is %.0f pixels away", it, nearest)
		}
	}
}

// countUnlike counts the pixels at which two pictures plainly differ.
func countUnlike(a, b image.Image) (n int) {
	for at := range pointsOf(a.Bounds()) {
		if !raster.Within(raster.ColourOf(a.At(at.X, at.Y)), raster.ColourOf(b.At(at.X, at.Y)), 60) {
			n++
		}
	}
	return n
}

func TestObjectsOnScenery(t *testing.T) {
	for name, b := range sceneries {
		for _, s := range []style{plain, {name: "JPEG", quality: 90}} {
			t.Run(name+"/"+s.name, func(t *testing.T) {
				boards := moves(rand.New(rand.NewPCG(1, 0)))
				var pictures []image.Image
				for _, items := range boards {
					pictures = append(pictures, s.save(t, b.with(items...)))
				}
				empty := s.save(t, b.with())
				for i, scene := range mustRead(t, pictures...) {
					checkItems(t, scene, image.Point{}, boards[i])
					if n := countUnlike(scene.Erased(), empty); n > 10 {
						t.Errorf("erasing picture %d leaves a ghost of %d pixels", i, n)
					}
				}
			})
		}
	}
}

// A query and its choices have most of their objects in common.
func TestSharedObjectsAreNoScenery(t *testing.T) {
	var boards [][]item
	var pictures []image.Image
	for _, n := range []int{4, 6, 5, 6, 4} {
		var items []item
		for i := range n {
			items = append(items, item{name: "circle", side: 44, x: 30 + 60*float64(i%4), y: 30 + 60*float64(i/4)})
		}
		boards, pictures = append(boards, items), append(pictures, paper.with(items...))
	}
	for i, scene := range mustRead(t, pictures...) {
		checkItems(t, scene, image.Point{}, boards[i])
	}
}

// A mount gives the colour of a pixel that is some way outside the nth picture. With rounding, it also covers its corners.
type mount struct {
	width    func(n int) int
	rounding float64
	colour   func(distance float64, at image.Point) color.Color
}

func (f mount) around(m *image.RGBA, n int) *image.RGBA {
	dst := image.NewRGBA(m.Rect.Inset(-f.width(n)))
	draw.Draw(dst, m.Rect, m, image.Point{}, draw.Src)
	for at := range pointsOf(dst.Rect) {
		beyond := func(v int) float64 { return max(math.Abs(float64(v)+0.5-boardSide/2)-boardSide/2+f.rounding, 0) }
		if distance := math.Hypot(beyond(at.X), beyond(at.Y)) - f.rounding; distance > 0 {
			dst.Set(at.X, at.Y, f.colour(distance, at))
		}
	}
	return dst
}

func TestFramesChangeNothing(t *testing.T) {
	always := func(width int) func(int) int { return func(int) int { return width } }
	line := func(d float64, _ image.Point) color.Color { return either(d < 3, color.Black, color.White) }
	wood := func(float64, image.Point) color.Color { return color.RGBA{120, 70, 30, 255} }
	boards, backdrops := moves(rand.New(rand.NewPCG(2, 0))), []backdrop{paper, meadow, sceneries["texture"]}
	unframed := make([][]*image.RGBA, len(backdrops))
	for i, b := range backdrops {
		for _, items := range append(boards, nil) {
			unframed[i] = append(unframed[i], b.with(items...))
		}
	}
	for name, f := range map[string]mount{
		"thick":           {always(20), 0, wood},
		"line and margin": {always(36), 0, line},
		"rounded":         {always(10), 20, line},
		"on some":         {func(n int) int { return n % 2 * 4 }, 0, wood},
		"soft shadow": {always(24), 0, func(d float64, _ image.Point) color.Color {
			return color.Gray{uint8(255 - 100*math.Exp(-d/6))}
		}},
		"hard shadow": {always(20), 0, func(d float64, at image.Point) color.Color {
			return either(d < 1 || d < 8 && min(at.X, at.Y) > 8, color.Gray{90}, color.White)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, all := range unframed {
				var pictures []image.Image
				for n := range boards {
					pictures = append(pictures, f.around(all[n], n))
				}
				for n, scene := range mustRead(t, pictures...) {
					checkItems(t, scene, image.Pt(f.width(n), f.width(n)), boards[n])
					for _, o := range scene.Objects {
						if at := geom.V(o.X, o.Y).Times(boardSide); at.Distance(geom.V(boards[n][0].x, boards[n][0].y)) > 2 {
							t.Errorf("%+v is at %v on the board", boards[n][0], at)
						}
					}
					if unlike := countUnlike(scene.Erased(), f.around(all[len(boards)], n)); unlike > 10 {
						t.Errorf("picture %d, erased, differs from an empty one at %d pixels", n, unlike)
					}
				}
			}
		})
	}
}

func TestALargeSquareThatChangesIsNoFrame(t *testing.T) {
	var pictures []image.Image
	for _, c := range colours[:3] {
		m := paper.with()
		fill(m, m.Rect.Inset(boardSide/6), c)
		pictures = append(pictures, m)
	}
	for _, scene := range mustRead(t, pictures...) {
		checkItems(t, scene, image.Point{}, []item{{x: boardSide / 2, y: boardSide / 2}})
	}
}

func TestAGradientIsNoScenery(t *testing.T) {
	gradient := backdrop(func(_, y int) color.Color { return color.RGBA{uint8(120 + y/2), 200, 240, 255} })
	boards := moves(rand.New(rand.NewPCG(3, 0)))
	for i, scene := range mustRead(t, picturesOf(gradient, boards)...) {
		if checkItems(t, scene, image.Point{}, boards[i]); scene.IsOnScenery() {
			t.Errorf("picture %d is on scenery", i)
		}
	}
}
