package report

import (
	"errors"
	"fmt"
	"strings"
)

// The chart's layout, in SVG units. It is about as wide as a phone, so that its text is legible there; on a wider
// screen the page scales it up.
const (
	chartWidth, chartHeight = 400, 270

	plotLeft, plotRight = 58, chartWidth - 16
	plotTop, plotBottom = 12, chartHeight - 46

	// barsShare is the share of a category's width that its bars fill.
	barsShare = 0.8
	// colours is the number of series colours that page.css defines, as the classes c0, c1 and so on.
	colours = 7
)

// SVG paths for markers, and dash patterns. Series differ in these as well as in colour. Markers are not filled,
// so that two series with the same value both show.
var (
	markers = []string{
		"M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", "M-3.5-3.5h7v7h-7z", "M0-5 4.5 3.5h-9z", "M0-5.5 5.5 0 0 5.5-5.5 0z",
		"M0 5 4.5-3.5h-9z", "M-4-4 4 4M-4 4 4-4", "M-5 0H5M0-5V5", "M-5 0 3.5-4.5v9z",
	}
	dashes = []string{"none", "7 4", "2 3", "9 3 2 3", "4 4"}
)

// publishedMarker is a star.
const publishedMarker = "M0-7 1.8-2.4 6.7-2.2 2.9.9 4.1 5.7 0 3-4.1 5.7-2.9.9-6.7-2.2-1.8-2.4z"

// A chart is a plot, laid out for the template.
type chart struct {
	*Plot
	Across, Up               scale
	Width, Height            int
	Left, Right, Top, Bottom int
	CentreX, CentreY         int
	Traces                   []trace
}

// A trace is a series, laid out for the template.
type trace struct {
	Series
	Class, Marker, Dashes string
	// These are SVG paths. Band and Whiskers show the range of the measurements. Those that the plot's form does
	// not use are empty.
	Line, Band, Bars, Whiskers string
	Spots                      []spot
}

// A spot is the position of one marker, and its tooltip.
type spot struct {
	X, Y float64
	Tip  string
}

func newChart(p *Plot) (*chart, error) {
	if p.X.Label == "" || p.Y.Label == "" || p.Form == Bars && len(p.X.Names) == 0 {
		return nil, errors.New("a plot needs a label on each axis, and bars need names")
	}
	var xs, ys []float64
	if p.Form == Bars {
		ys = []float64{0}
	}
	for _, s := range p.Series {
		for _, point := range s.Points {
			least, most := point.Spread()
			xs, ys = append(xs, point.X), append(ys, least, most)
		}
	}
	c := &chart{
		Plot: p, Width: chartWidth, Height: chartHeight,
		Across: newScale(p.X, xs, plotLeft, plotRight), Up: newScale(p.Y, ys, plotBottom, plotTop),
		Left: plotLeft, Right: plotRight, Top: plotTop, Bottom: plotBottom,
		CentreX: (plotLeft + plotRight) / 2, CentreY: (plotTop + plotBottom) / 2,
	}
	for i := range p.Series {
		c.Traces = append(c.Traces, c.trace(i))
	}
	return c, nil
}

func (c *chart) trace(i int) trace {
	s := c.Series[i]
	t := trace{Series: s, Class: fmt.Sprint("c", i%colours), Marker: markers[i%len(markers)], Dashes: dashes[i%len(dashes)]}
	if s.Published {
		t.Class, t.Marker = "published", publishedMarker
	}
	var line, over, under []string
	for _, p := range s.Points {
		least, most := p.Spread()
		x, y, low, high := c.Across.at(p.X), c.Up.at(p.Y), c.Up.at(least), c.Up.at(most)
		if c.Form == Bars {
			width := barsShare * (plotRight - plotLeft) / float64(len(c.X.Names)*len(c.Series))
			x = tenths(x + width*(float64(i)-float64(len(c.Series)-1)/2))
			t.Bars += fmt.Sprintf("M%.1f %gV%gh%.1fV%[2]gz", x-width/2+1, c.Up.at(0), y, width-2)
		}
		if low != high {
			t.Whiskers += fmt.Sprintf("M%g %gV%gm-2.5 0h5M%[1]g %[2]gm-2.5 0h5", x, low, high)
		}
		line, over = append(line, fmt.Sprint(x, y)), append(over, fmt.Sprint(x, high))
		under = append([]string{fmt.Sprint(x, low)}, under...)
		t.Spots = append(t.Spots, spot{x, y, fmt.Sprintf("%s, at %s: %v", s.Label(), c.X.name(p.X), p)})
	}
	if c.Form == Lines && !s.Published && len(line) > 0 {
		t.Line = "M" + strings.Join(line, "L")
		t.Band = "M" + strings.Join(append(over, under...), "L") + "z"
	}
	return t
}
