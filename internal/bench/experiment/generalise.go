package experiment

// The experiments on shapes and cells that a network did not see in training: Figures 3, 10 and 11 of the analogy
// paper.

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

var (
	lengthAxis = report.Axis{Label: "Length of the generating program"}
	shapesAxis = report.Axis{Label: "Shapes withheld from the transforms, of 20"}
	cellsAxis  = report.Axis{Label: "Positions withheld from the transforms, of 9"}
	readerAxis = report.Axis{Label: "Shapes shown to the image encoder, of 20"}
)

func publishedShapes() report.Series { return published("Paper", []int{0, 10, 19}, 1, 0.69, 0.42) }

// programs describes tasks whose boards are lists of objects, and whose programs have lengths in a range.
func (pl *planner) programs(shortest, longest int) taskSet {
	return taskSet{Count: quickOrFull(pl, 50, 300), Shortest: shortest, Longest: longest}
}

func (pl *planner) lengths() []int {
	return quickOrFull(pl, []int{1, 5, 10, longest}, []int{1, 2, 3, 4, 6, 8, 12, 16, longest})
}

// testOf returns a test that uses the search of the model's method. Ours is cover search, which looks each
// transform's results up in a table. A model trained with the paper's losses drifts from that table over several
// steps, so it needs one of the paper's searches, which run the networks themselves. Those are slow, so it gets
// fewer tasks.
func (pl *planner) testOf(m modelSpec, set taskSet) test {
	if !m.Published {
		return test{Tasks: set}
	}
	set.Count = min(set.Count, quickOrFull(pl, 20, 60))
	return test{Tasks: set, Search: "beam", Width: quickOrFull(pl, 20, publishedWidth), Depth: longest}
}

// publishedWidth is the width of the beam for the paper's method.
const publishedWidth = 100

// onPrograms returns a trial that trains m and tests it on each set of tasks.
func (pl *planner) onPrograms(m modelSpec, sets ...taskSet) trial {
	m.Shifts = pl.quick
	return trial{&m, mapSlice(sets, func(set taskSet) test {
		set.Shifts = m.Shifts
		return pl.testOf(m, set)
	})}
}

func (pl *planner) everyLength(m modelSpec) trial {
	return pl.onPrograms(m, mapSlice(pl.lengths(), func(n int) taskSet { return pl.programs(n, n) })...)
}

const quickShifts = "programs hold shifts alone, as in the paper's second data set."

// overview is Figure 3, the paper's summary.
func overview(pl *planner) func() report.Section {
	byLength := []line{
		testLine(paperLine, pl.lengths(), trials.Add(pl.plan, pl.everyLength(asPublished), pl.seeds...)),
		testLine(ourLine, pl.lengths(), trials.Add(pl.plan, pl.everyLength(ourBest), pl.seeds...)),
	}
	chains := mapSlice([]space{multiHot, ourFactored, largeImage}, func(s space) line { return pl.analyse(s).line })
	shapes, shown := pl.withholdShapes(), pl.readerLines(board.Polygons, false)
	return func() report.Section {
		five := slices.Index(chainLengths, 5)
		hot, image, withheld := chains[0].points(hitRatio), chains[2].points(hitRatio), shapes[0].points(hitRatio)
		return report.Section{
			Text: append([]string{`The paper's summary. Programs are drawn evenly from its grammar, and boards hold one to three objects. ` +
				`The last two pairs of plots are from Figures 11 and 10, where they are explained.`}, pl.quickNote(quickShifts)...),
			Claims: []report.Claim{
				pl.mayNeedFullRun(atLeast("Hit ratio", perfect, byLength[0].points(hitRatio)...)).
					because(whyProgramsAreMissed).paperClaim("A program is found for every task, up to length 20."),
				pl.needsFullRun(exceeds("Hit ratio at 5 shifts", hot[five], image[five], tolerance)).
					paperClaim("The multi-hot space does better on chains of transforms than the image space."),
				exceeds("Hit ratio with 20 shapes shown and with 1", withheld[0], last(withheld), tolerance).
					paperClaim("Transforms do better the more shapes they are shown."),
				atLeast("Query accuracy", perfect, byLength[1].points(accuracy)...).aim("Our answers are right at every length."),
			},
			Figures: slices.Concat(
				plotPair("All programs", lengthAxis, byLength),
				plotPair("Chains of shifts", chainAxis, chains),
				plotPair("Transforms", shapesAxis, shapes, publishedShapes()),
				plotPair("Image encoder", readerAxis, shown),
			),
		}
	}
}

// withhold plans a line for each method. For each x it trains a model, from which hide withholds x shapes or
// cells.
func (pl *planner) withhold(xs []int, hide func(m *modelSpec, x int)) []line {
	method := func(name string, base modelSpec) line {
		return pl.overModels(name, xs, 0, func(x int) trial {
			m := base
			hide(&m, x)
			set := pl.programs(1, longest)
			set.Count = quickOrFull(pl, 50, 60) // poorly trained transforms reach many more states, which makes search slow
			return pl.onPrograms(m, set)
		})
	}
	return []line{method(paperLine, asPublished), method(ourLine, ourBest)}
}

func (pl *planner) withholdShapes() []line {
	return pl.withhold(quickOrFull(pl, []int{0, 10, 19}, []int{0, 5, 10, 16, 19}), func(m *modelSpec, x int) { m.WithheldShapes = x })
}

// withheld is Figure 11: transforms that were trained without some shapes, or without some cells.
func withheld(pl *planner) func() report.Section {
	shapes := pl.withholdShapes()
	cells := pl.withhold(quickOrFull(pl, []int{0, 8}, []int{0, 2, 4, 5, 6, 7, 8}), func(m *modelSpec, x int) { m.WithheldCells = x })
	theirs := published("Paper", []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, 1, 1, 1, 1, 1, 1, 0.78, 0.68, 0.59)
	return func() report.Section {
		figures := slices.Concat(plotPair("Shapes", shapesAxis, shapes, publishedShapes()), plotPair("Positions", cellsAxis, cells, theirs))
		ours := slices.DeleteFunc(shapes[1].points(accuracy), func(p report.Point) bool { return int(p.X) > letters })
		figures[2].Caption = `The published values are "1.0 up to 5, then 0.78, 0.68, 0.59". Our source gives no x for the last three; ` +
			`they are put at 6, 7 and 8, the only counts left that leave a position to train on.`
		return report.Section{
			Text: append([]string{`The autoencoder knows every symbol, but the transforms are trained without some shapes or some positions. ` +
				`Tasks use all of them, with programs up to length 20. Each seed chooses what is withheld, letters before polygons. ` +
				`Ours is the factored space, in which shape, column and row each have their own part of the latent.`}, pl.quickNote(quickShifts)...),
			Claims: []report.Claim{
				pl.mayNeedFullRun(agrees("Hit ratio by shapes withheld", shapes[0].points(hitRatio), publishedShapes().Points)).
					because(whyShapesMatterLess).paperClaim("Withholding shapes lowers the hit ratio to 0.69 with 10, and 0.42 with 19."),
				pl.mayNeedFullRun(agrees("Hit ratio by positions withheld", cells[0].points(hitRatio), theirs.Points)).
					because(whyPositionsMatterMore).paperClaim("Withholding up to 5 positions costs nothing, and more lower it to 0.59."),
				atLeast("Query accuracy", targetAccuracy, ours...).
					aim(fmt.Sprintf("Our transforms are right with up to %v letters withheld.", last(ours).X)),
			},
			Figures: figures,
		}
	}
}

const (
	// letters is the number of the board's shapes that are not polygons.
	letters = 16
	// targetAccuracy is the accuracy at which one of our aims counts as met.
	targetAccuracy = 0.95
)

// polygons tests transforms that were trained only on the four polygons, on boards of letters.
func polygons(pl *planner) func() report.Section {
	bar := func(name string, m modelSpec) line {
		m.WithheldShapes = letters
		return pl.overTests(&trials, name, &m, []int{0, 1}, func(x int) test {
			set := pl.programs(1, longest)
			set.Skip, set.Shifts = len(board.Polygons), x == 1
			return pl.testOf(m, set)
		})
	}
	lines := []line{bar(paperLine, asPublished), bar(ourLine+": factored", ourBest)}
	if !pl.quick {
		lines = append(lines, bar("Our losses, multi-hot", modelSpec{Reader: latent.NoReader}))
	}
	return func() report.Section {
		return report.Section{
			Text: []string{`The transforms are trained on circle, square, triangle and delta. The input boards hold only the 16 letters. ` +
				`A conversion turns a letter into a shape that was trained on, so programs of shifts alone are the harder test.`},
			Claims:  []report.Claim{atLeast("Query accuracy", targetAccuracy, lines[1].points(accuracy)...).aim("With a factored latent, at least 95% of tasks on the other shapes are right.")},
			Figures: plotPair("Letters", report.Axis{Label: "Programs, up to length 20", Names: []string{"all transforms", "shifts alone"}}, lines),
		}
	}
}

// readerLines plans one of the four experiments of the paper's section 3.3, with a line for each method, against
// the number of shapes that the image encoder is trained on. Named lists the shapes that the model has symbols
// for. If rest is set, the tasks hold only the shapes that the encoder was not trained on.
func (pl *planner) readerLines(named []string, rest bool) []line {
	xs, n := quickOrFull(pl, []int{1, 19}, []int{1, 4, 10, 19}), 0
	if rest {
		n = 1
	}
	method := func(name string, m modelSpec, match string) line {
		m.Unnamed, m.Shifts, m.Narrow = len(board.Shapes)-len(named), len(named) == 0 || pl.quick, pl.quick
		return pl.overModels(name, xs, n, func(x int) trial {
			m := m
			m.ReaderShapes = x
			all := taskSet{Count: quickOrFull(pl, 10, 60), Shortest: 2, Longest: longestPicture, Shifts: m.Shifts, Pictures: true}
			others := all
			others.Skip = x
			return trial{&m, mapSlice([]taskSet{all, others}, func(set taskSet) test {
				t := pl.testOf(m, set)
				t.Match = match
				if m.Published {
					t.Depth = longestPicture + 2
				}
				return t
			})}
		})
	}
	// Effort is a share of the usual number of training steps. The paper's encoder takes less
	// time a step than ours, so it gets a greater share, and both train for about as long.
	return []line{
		method(paperLine, modelSpec{Reader: latent.PictureReader, Published: true, Effort: quickOrFull(pl, 0.08, 0.4)}, "homography"),
		method(ourLine, modelSpec{Effort: quickOrFull(pl, 0.05, 0.15)}, "learned"),
	}
}

// readers plans the experiment of the analogy paper's Figure 10: how many tasks are solved when the image
// encoder was trained on only some of the shapes. It returns a function that reports on the finished runs.
func readers(pl *planner) func() report.Section {
	rows := []struct {
		lines              []line
		setting, published string
		first, last        float64 // the lowest published hit ratio, with 1 shape and with 19
	}{
		{pl.readerLines(nil, false), "no shape named, all shapes tested", "1.0", 1, 1},
		{pl.readerLines(nil, true), "no shape named, withheld shapes tested", "1.0", 1, 1},
		{pl.readerLines(board.Polygons, false), "polygons named, all shapes tested", "from 0.84 up to 0.975 or more", 0.84, 0.975},
		{pl.readerLines(board.Polygons, true), "polygons named, withheld shapes tested", "from 0.80 up to 0.92–1.0", 0.8, 0.92},
	}
	return func() report.Section {
		table := &report.Table{Columns: []string{"Experiment", "Published", paperLine + ", 1 shape", paperLine + ", 19", ourLine + ", 1 shape", ourLine + ", 19"}}
		s := report.Section{
			Text: append([]string{`The image encoder is trained on some of the shapes, polygons first, and the tasks are pictures with programs up to length 6. ` +
				`The symbols name either no shape, in which case programs only shift, or the four polygons; every other shape is "unseen". ` +
				`The paper's method is its CNN on the whole picture, with the homography matcher. ` +
				`Ours reads each object enlarged, ` +
				`is also shown invented characters, and matches by learned likeness. Both are trained more briefly than the embedded model.`},
				pl.quickNote(quickShifts)...),
			Figures: []report.Figure{{
				Title: "Hit ratio, beside the published range", Table: table,
				Caption: "Our source gives the published range, but not the number of shapes at each value, so it is not plotted.",
			}},
		}
		for i, row := range rows {
			name, theirs, ours := fmt.Sprint("Experiment ", i+1), row.lines[0].points(hitRatio), row.lines[1].points(hitRatio)
			table.AddRow(name, row.published, theirs[0], last(theirs), ours[0], last(ours))
			s.Claims = append(s.Claims, pl.mayNeedFullRun(atLeast("Hit ratio", row.first-tolerance, theirs...).
				and(atLeast("With 19 shapes", row.last-tolerance, last(theirs)))).
				paperClaim(fmt.Sprintf("%s (%s) scores %s.", name, row.setting, row.published)))
			s.Figures = append(s.Figures, plotPair(name, readerAxis, row.lines)...)
		}
		return s
	}
}
