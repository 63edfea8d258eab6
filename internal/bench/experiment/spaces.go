package experiment

// The experiments on latent spaces: Figures 7 to 9 and Table 1.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A space is a model whose latent space is examined, and its name in the report.
type space struct {
	name  string
	model modelSpec
}

var (
	largeImage = space{"Image autoencoder", modelSpec{Space: latent.Image, Published: true}}
	smallImage = space{"Small image autoencoder", modelSpec{Space: latent.SmallImage, Published: true}}
	multiHot   = space{"Multi-hot", asPublished}
	squared    = space{"Multi-hot, squared error", modelSpec{Space: latent.Squared, Reader: latent.NoReader, Published: true}}

	ourFactored = space{"Ours: factored", ourBest}
	ourImage    = space{"Ours: image autoencoder", modelSpec{Space: latent.Image}}
	ourPainter  = space{"Ours: multi-hot, reconstruction loss", modelSpec{Reader: latent.PictureReader, Painter: latent.Reconstruction}}
	ourSandwich = space{"Ours: multi-hot, sandwich loss", modelSpec{Reader: latent.PictureReader, Painter: latent.Sandwich}}
)

const quickPictures = "the networks on pictures are narrow and far from trained. Judge them by a full run."

// An analysedSpace holds the analysis of one space for each seed. Its line has the scores on chains of shifts.
type analysedSpace struct {
	line
	bySeed []analysis
}

var (
	chainLengths = []int{1, 2, 3, 4, 5, 6, 10, 30, 100}
	chainAxis    = report.Axis{Label: "Shifts in a row (log)", Log: true}
)

// chain returns a test whose programs shift one object the given number of times.
func (pl *planner) chain(length int) test {
	return test{Tasks: taskSet{Count: quickOrFull(pl, 30, 100), Chain: length}}
}

// analyse plans the runs that train a space's model and examine it.
func (pl *planner) analyse(s space) analysedSpace {
	// Only shifts are tested, so only they need be trained. The exception is one network shared by all transforms,
	// whose job would be unfairly easy with shifts alone.
	s.model.Shifts = pl.quick || !s.model.Vectors
	if s.model.Reader != latent.NoReader {
		s.model.Narrow, s.model.Effort = pl.quick, quickOrFull(pl, 0.05, 1.0)
	}
	runs := analyses.Add(pl.plan, trial{&s.model, mapSlice(chainLengths, pl.chain)}, pl.seeds...)
	scores := func(i int) []score { return mapSlice(runs, func(p analysis) score { return p.Scores[i] }) }
	return analysedSpace{line{s.name, chainLengths, scores}, runs}
}

func (s analysedSpace) mean(of func(analysis) float64) report.Point {
	return report.Mean(0, mapSlice(s.bySeed, of)...)
}

func byCell(p analysis) float64     { return p.ByCell }
func byShape(p analysis) float64    { return p.ByShape }
func structure(p analysis) float64  { return p.ByCell + p.ByShape }
func paintError(p analysis) float64 { return p.Error }

// latentMaps is Figure 7: how each latent space is organised by position and by shape.
func latentMaps(pl *planner) func() report.Section {
	all := mapSlice([]space{largeImage, smallImage, multiHot, squared, ourFactored}, pl.analyse)
	large, small, hot, square := all[0], all[1], all[2], all[3]
	return func() report.Section {
		table := &report.Table{Columns: []string{"Space", "Position", "Shape", "Both"}}
		figures := []report.Figure{{Title: "Share of the latents' variance explained by", Table: table}}
		for _, s := range all {
			table.AddRow(s.name, s.mean(byCell), s.mean(byShape), s.mean(structure))
			figures = append(figures,
				s.scatter("position", cellSeries(), latent.Symbol.Cell), s.scatter("shape", shapeSeries(), latent.Symbol.Class))
		}
		const both = "Variance explained by position and shape"
		return report.Section{
			Text: append([]string{`Each point is the latent of one shape in one cell, placed by t-SNE, for the first seed. ` +
				`The paper judges structure by eye. We measure it on the latents themselves, as the share of their variance ` +
				`that is a sum of one effect of position and one of shape.`}, pl.quickNote(quickPictures)...),
			Claims: []report.Claim{
				pl.needsFullRun(exceeds(both, hot.mean(structure), large.mean(structure), tolerance)).
					paperClaim("The multi-hot space is much more structured than the image space."),
				exceeds("Variance explained by position", square.mean(byCell), hot.mean(byCell), tolerance).
					because(whyPositionsAreLoose).paperClaim("Squared error groups the multi-hot latents much more tightly by position."),
				pl.needsFullRun(exceeds(both, small.mean(structure), large.mean(structure), 0)).
					paperClaim("The smaller image autoencoder has the more structured space."),
			},
			Figures: figures,
		}
	}
}

func cellSeries() (series []report.Series) {
	for cell, mark := range []rune("↖↑↗←•→↙↓↘") {
		series = append(series, report.Series{Name: fmt.Sprintf("(%d, %d)", cell%board.Size, cell/board.Size), Mark: string(mark)})
	}
	return series
}

func shapeSeries() []report.Series {
	marks := map[string]string{
		"circle": "●", "square": "■", "triangle": "▲", "delta": "▼", "theta": "θ", "pi": "π", "tau": "τ", "psi": "ψ", board.Unseen: "?",
	}
	return mapSlice(append(slices.Clone(board.Shapes), board.Unseen), func(shape string) report.Series {
		return report.Series{Name: shape, Mark: cmp.Or(marks[shape], shape)}
	})
}

// scatter plots the first seed's t-SNE map, with each symbol in the series that group gives.
func (s analysedSpace) scatter(by string, series []report.Series, group func(latent.Symbol) int) report.Figure {
	for symbol, place := range s.bySeed[0].Map {
		points := &series[group(latent.Symbol(symbol))].Points
		*points = append(*points, report.Point{X: place[0], Y: place[1]})
	}
	return report.Figure{Title: s.name + ", by " + by, Plot: &report.Plot{
		Form: report.Scatter, X: report.Axis{Label: "t-SNE 1"}, Y: report.Axis{Label: "t-SNE 2"}, Series: series,
	}}
}

// pictureGrid shows the pictures that each space decoded for the first seed, under a row of the true ones.
func pictureGrid(title, across string, columns []string, all []analysedSpace, of func(analysis) [2][][]byte) report.Figure {
	g := &report.Grid{Down: "Drawn from", Across: across, Columns: columns}
	g.Rows = []report.GridRow{{Name: "The true symbol", PNGs: of(all[0].bySeed[0])[0]}}
	for _, s := range all {
		g.Rows = append(g.Rows, report.GridRow{Name: s.name, PNGs: of(s.bySeed[0])[1]})
	}
	return report.Figure{Title: title, Grid: g, Caption: "Every row but the first is a network's own output, for the first seed."}
}

// reconstructions is Figure 8: pictures decoded from latents.
func reconstructions(pl *planner) func() report.Section {
	const faithful = 0.9 // the least value of 1 − error that counts as "almost perfect"
	all := mapSlice([]space{largeImage, smallImage, ourPainter, ourSandwich}, pl.analyse)
	large, small, ours := all[0], all[1], all[2]
	return func() report.Section {
		fidelity := func(p analysis) float64 { return 1 - p.Error }
		table := &report.Table{Columns: []string{"Decoder", "Error"}}
		for _, s := range all {
			table.AddRow(s.name, s.mean(paintError))
		}
		return report.Section{
			Text: append([]string{`A decoder draws each symbol from its latent. Error is the squared difference from the true picture, ` +
				`over all 189 symbols, where a blank picture scores 1. These symbols are among those trained on. ` +
				`The sandwich loss asks only for a picture that reads the same, not one that looks the same.`}, pl.quickNote(quickPictures)...),
			Claims: []report.Claim{
				pl.mayNeedFullRun(atLeast("1 − error", faithful, large.mean(fidelity))).
					paperClaim("The larger image autoencoder reconstructs almost perfectly."),
				pl.needsFullRun(exceeds("Error", small.mean(paintError), large.mean(paintError), tolerance)).
					because(whySmallIsGood).paperClaim("The smaller one reconstructs much worse."),
				pl.mayNeedFullRun(atLeast("1 − error", faithful, ours.mean(fidelity))).
					aim("Networks alone can draw an answer from the multi-hot space."),
			},
			Figures: []report.Figure{
				pictureGrid("Reconstructions", "Shape", mapSlice(sampleObjects, func(o task.Object) string { return o.Shape }), all,
					func(p analysis) [2][][]byte { return p.Samples }),
				{Title: "Error of the pictures", Table: table},
			},
		}
	}
}

// drift is Figure 9: whether a latent still decodes rightly after many transforms.
func drift(pl *planner) func() report.Section {
	painters := mapSlice(quickOrFull(pl, []space{largeImage, ourPainter}, []space{largeImage, ourImage, ourPainter}), pl.analyse)
	image, best := painters[0], pl.analyse(ourFactored)
	all := slices.Concat(painters, []analysedSpace{pl.analyse(multiHot), best})
	return func() report.Section {
		kept := image.points(chainAccuracy)
		return report.Section{
			Text: append([]string{`A latent passes from one shift's network to the next, and is decoded only to be looked at. ` +
				`The paper's loss asks only that one step decode rightly. Ours asks it to reach the encoding of its result, from a noisy start.`},
				pl.quickNote(quickPictures)...),
			Claims: []report.Claim{
				pl.needsFullRun(exceeds("Decoded rightly after 1 shift and after 5", kept[0], kept[slices.Index(chainLengths, 5)], tolerance)).
					paperClaim("In the image space, transforms in a row lose the object."),
				atLeast("Decoded rightly, up to 100 shifts", perfect, best.points(chainAccuracy)...).aim("Our latents do not drift."),
			},
			Figures: []report.Figure{
				pictureGrid("A square, shifted again and again", "After each shift", append([]string{"start"}, walk...), painters,
					func(p analysis) [2][][]byte { return p.Walk }),
				plot("Random shifts of one object", chainAxis, chainAccuracy, mapSlice(all, func(s analysedSpace) line { return s.line })),
			},
		}
	}
}

// vectors is Table 1: a network for each transform, against one shared network with a learned vector for each.
func vectors(pl *planner) func() report.Section {
	lengths := []int{2, 3, 4, 5, 6}
	lines := mapSlice([]space{
		{paperLine + ", independent", asPublished},
		{paperLine + ", vectors", modelSpec{Reader: latent.NoReader, Vectors: true, Published: true}},
		{ourLine + ", independent", ourBest},
		{ourLine + ", vectors", modelSpec{Reader: latent.NoReader, Vectors: true}},
	}, func(s space) line {
		if s.model.Published && !pl.quick {
			s.model.Shifts = !s.model.Vectors
			return pl.overTests(&trials, s.name, &s.model, lengths, func(length int) test {
				t := pl.chain(length)
				t.Search, t.Depth = "pruned", length+1
				if s.model.Vectors {
					t.Search, t.Width = "beam", publishedWidth // with nine transforms, a pruned search that fails takes seconds
				}
				return t
			})
		}
		all := pl.analyse(s)
		return line{s.name, lengths, func(i int) []score { return all.scores(slices.Index(chainLengths, lengths[i])) }}
	})
	theirs := []report.Series{published("Independent", lengths, 1, 1, 1, 1, 1), published("Vectors", lengths, 1, 0.85, 0.725, 0.64, 0.52)}
	return func() report.Section {
		x := report.Axis{Label: "Shifts in a row"}
		hits := plot("Table 1: hit ratio", x, hitRatio, lines, theirs...)
		return report.Section{
			Text: append([]string{`One object goes through a chain of random shifts. Either each transform has a network of its own, ` +
				`or all share one network and each has a learned vector. The paper's method searches on raw latents: breadth first, or for vectors by beam. ` +
				`A search may find a shorter program than the chain, ` +
				`so the chain itself is also run on raw latents, which is the harder test.`},
				pl.quickNote("it uses cover search instead, which is quicker, but may miss a way round a drift.")...),
			Claims: []report.Claim{
				atLeast("Hit ratio", perfect, lines[0].points(hitRatio)...).paperClaim("Independent networks score 1.0 up to 6 shifts."),
				pl.mayNeedFullRun(agrees("Hit ratio by length", lines[1].points(hitRatio), theirs[1].Points)).
					because(whyVectorsDoNotFall).paperClaim("Vectors fall from 1.0 at 2 shifts to 0.52 at 6."),
				atLeast("Hit ratio", 1, lines[3].points(hitRatio)...).and(atLeast("The chain itself", 1, lines[3].points(chainAccuracy)...)).
					aim("Our vectors score 1.0 in every column."),
			},
			Figures: []report.Figure{
				{Title: hits.Title, Table: hits.Plot.Table()},
				plot("Query accuracy", x, accuracy, lines),
				plot("The chain itself, on raw latents", x, chainAccuracy, lines),
			},
		}
	}
}
