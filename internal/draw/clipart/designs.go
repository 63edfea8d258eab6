package clipart

import (
	"image/color"
	"slices"
)

var (
	red    = color.NRGBA{0xdc, 0x32, 0x2f, 0xff}
	orange = color.NRGBA{0xf2, 0x8c, 0x1e, 0xff}
	yellow = color.NRGBA{0xf0, 0xcd, 0x28, 0xff}
	green  = color.NRGBA{0x32, 0xa0, 0x46, 0xff}
	sky    = color.NRGBA{0x78, 0xc8, 0xeb, 0xff}
	blue   = color.NRGBA{0x2d, 0x5a, 0xd7, 0xff}
	purple = color.NRGBA{0x8c, 0x41, 0xb9, 0xff}
	pink   = color.NRGBA{0xf0, 0x82, 0xb4, 0xff}
	brown  = color.NRGBA{0x82, 0x50, 0x28, 0xff}
	tan    = color.NRGBA{0xdc, 0xb9, 0x82, 0xff}
	grey   = color.NRGBA{0x96, 0x9b, 0xa0, 0xff}
	black  = color.NRGBA{0x23, 0x23, 0x28, 0xff}
)

var designs = []struct {
	name  string
	parts []part
}{
	// The same after any turn or mirroring.
	{"circle", []part{{red, disc(50, 50, 50)}}},
	{"ring", []part{{orange, ring(50, 50, 50, 28)}}},

	// Several mirror lines.
	{"square", []part{{blue, box(0, 0, 100, 100)}}},
	{"cross", []part{{green, polygon(35, 0, 65, 0, 65, 35, 100, 35, 100, 65, 65, 65, 65, 100, 35, 100, 35, 65, 0, 65, 0, 35, 35, 35)}}},
	{"triangle", []part{{green, radial(3, point{0, 50})}}},
	{"star", []part{{yellow, radial(5, point{0, 50}, point{36, 21})}}},
	{"hourglass", []part{{purple, polygon(12, 0, 88, 0, 58, 50, 88, 100, 12, 100, 42, 50)}}},

	// One mirror line.
	{"heart", []part{{red, curve(0, 360, heart)}}},
	{"arrow", []part{{blue, polygon(0, 37, 55, 37, 55, 14, 100, 50, 55, 86, 55, 63, 0, 63)}}},
	{"moon", []part{{yellow, slices.Concat(arc(50, 50, 50, 50, 60, 300), arc(75, 50, 45, 43.3, 270, 90))}}},

	// The same after a turn, but not in a mirror.
	{"bolt", []part{{orange, polygon(68, 0, 58, 38, 84, 38, 32, 100, 42, 62, 16, 62)}}},
	{"pinwheel", []part{{pink, radial(4, point{0, 50}, point{42, 38}, point{50, 14}, point{90, 14})}}},

	// No symmetry.
	{"ell", []part{{purple, polygon(0, 0, 28, 0, 28, 72, 66, 72, 66, 100, 0, 100)}}},
	{"flag", []part{{red, polygon(0, 0, 13, 0, 78, 27, 13, 54, 13, 100, 0, 100)}}},

	// Many colours.
	{"house", []part{
		{orange, box(12, 45, 88, 100)}, {grey, box(66, 6, 79, 40)}, {red, polygon(0, 48, 48, 4, 100, 48)},
		{brown, box(22, 62, 42, 100)}, {sky, box(55, 60, 78, 82)},
	}},
	{"fish", []part{
		{orange, arc(60, 50, 40, 24, 0, 360)}, {blue, polygon(28, 50, 0, 22, 7, 50, 2, 70)},
		{blue, polygon(42, 31, 44, 10, 72, 29)}, {yellow, arc(55, 52, 6, 20, 0, 360)}, {black, disc(83, 44, 5)},
	}},
	{"boat", []part{
		{red, polygon(0, 72, 100, 72, 82, 96, 12, 96)}, {brown, box(40, 0, 47, 73)},
		{sky, polygon(46, 4, 92, 64, 46, 64)}, {yellow, polygon(41, 26, 41, 64, 14, 64)},
	}},
	{"key", []part{
		{orange, ring(22, 50, 22, 10)}, {grey, polygon(41, 44, 100, 44, 100, 76, 89, 76, 89, 56, 80, 56, 80, 70, 69, 70, 69, 56, 41, 56)},
		{blue, box(40, 40, 50, 60)},
	}},
	{"mushroom", []part{
		{red, arc(50, 52, 50, 50, 180, 360)}, {tan, polygon(38, 51, 62, 51, 76, 100, 42, 100)},
		{yellow, disc(28, 32, 10)}, {yellow, disc(58, 18, 7)}, {yellow, disc(76, 40, 5)},
	}},
	{"rocket", []part{
		{grey, box(35, 27, 65, 80)}, {red, polygon(35, 28, 50, 0, 65, 28)}, {blue, polygon(36, 52, 36, 80, 16, 90)},
		{blue, polygon(64, 52, 64, 80, 84, 90)}, {orange, polygon(40, 79, 60, 79, 50, 100)}, {sky, disc(50, 44, 9)},
	}},
	{"tree", []part{
		{green, disc(44, 34, 34)}, {brown, polygon(40, 60, 54, 60, 58, 100, 36, 100)}, {green, disc(72, 48, 20)},
		{red, disc(30, 26, 7)}, {red, disc(54, 44, 7)},
	}},
	// Only its colours show how it is turned.
	{"ball", []part{
		{red, disc(50, 50, 50)}, {yellow, wedge(0, 60)}, {blue, wedge(60, 150)}, {tan, wedge(150, 190)}, {green, wedge(190, 260)},
	}},
	// Three parts that do not touch.
	{"lamp", []part{
		{orange, polygon(26, 0, 62, 0, 80, 44, 8, 44)}, {blue, polygon(38, 48, 50, 48, 50, 86, 70, 100, 18, 100, 38, 86)},
		{green, box(64, 48, 73, 72)},
	}},
}
