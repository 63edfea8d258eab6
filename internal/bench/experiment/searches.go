package experiment

// The experiments on search, and on matching drawings. They use the embedded model, so their seeds change only the
// tasks.

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/world/paper"
)

// searches is Figure 12: the time and work of each search, against the length of the program.
func searches(pl *planner) func() report.Section {
	const (
		naiveGrowth = 3  // the least factor by which naive search's work must grow with each step of a program
		speedUp     = 10 // the least ratio of two times that counts as "much faster"
	)
	short := quickOrFull(pl, []int{2, 3, 4, 5, 6}, []int{2, 3, 4, 5, 6, 7})
	long := slices.Concat(short, quickOrFull(pl, []int{10, 20}, []int{8, 10, 12, 15, 20}))
	timed := func(name, search string, lengths []int) line {
		return pl.overTests(&timings, name, nil, lengths, func(length int) test {
			t := test{Tasks: taskSet{Count: quickOrFull(pl, 15, 25), Shortest: length, Longest: length}, Search: search}
			if search != "cover" {
				t.Depth = length
			}
			return t
		})
	}
	lines := []line{timed(paperLine+": pruned", "pruned", long), timed(ourLine+": cover", "cover", long), timed(paperLine+": naive", "bfs", short)}
	return func() report.Section {
		pruned, cover, naive := lines[0].points(seconds), lines[1].points(seconds), lines[2].points(seconds)
		end := len(short) - 1
		return report.Section{
			Text: []string{`Each search solves one example on one core, while no other run is under way. The two breadth-first searches ` +
				`go as deep as the generating program, and pruned search gives up at its bound on memory. Naive search is left out ` +
				`where it would take too long. All three look each network's result up in a table, so all are far faster than ` +
				`a search that runs the networks. We have no published times to set beside these.`},
			Claims: []report.Claim{
				outgrows(fmt.Sprintf("Nodes at lengths %d and %d", short[end], short[end-2]),
					lines[2].points(nodes)[end], lines[2].points(nodes)[end-2], naiveGrowth*naiveGrowth).
					because(whyNaiveGrowsSlowly).paperClaim("Naive search grows too fast for long programs."),
				outgrows(fmt.Sprintf("Seconds at length %d, naive and pruned", short[end]), naive[end], pruned[end], speedUp).
					paperClaim("Pruning makes exhaustive search much faster."),
				outgrows("Seconds at length 20, pruned and cover", last(pruned), last(cover), speedUp).
					and(atLeast("Hit ratio of cover search", 1, lines[1].points(hitRatio)...)).
					aim("Cover search is much faster again, and misses nothing."),
			},
			Figures: append([]report.Figure{plot("Time", lengthAxis, seconds, lines), plot("Work", lengthAxis, nodes, lines)},
				plotPair("Searches", lengthAxis, lines)...),
		}
	}
}

// beams measures beam search against its width, guided by the paper's rules and by a network.
func beams(pl *planner) func() report.Section {
	const (
		paperLength = 15   // steps in the longest generating program
		slack       = 0.01 // two hit ratios that differ by less than this count as equal
	)
	widths := quickOrFull(pl, []int{5, 50, search.DefaultWidth}, []int{1, 2, 5, 10, 20, 50, 100, 200, search.DefaultWidth})
	beam := func(name, guide string, unmerged bool) line {
		return pl.overTests(&trials, name, nil, widths, func(width int) test {
			set := taskSet{Count: quickOrFull(pl, 30, 200), Shortest: 1, Longest: paperLength}
			return test{Tasks: set, Search: "beam", Width: width, Guide: guide, Unmerged: unmerged}
		})
	}
	lines := []line{beam(paperLine+": rules", "rules", true), beam(ourLine+": learned guide", "learned", false), beam(ourLine+": rules", "rules", false)}
	theirs := published("Paper", []int{search.DefaultWidth}, 0.8)
	return func() report.Section {
		tenth, rules := lines[1].points(hitRatio)[slices.Index(widths, search.DefaultWidth/10)], last(lines[2].points(hitRatio))
		x := report.Axis{Label: "Width of the beam (log)", Log: true}
		return report.Section{
			Text: []string{fmt.Sprintf(`Generating programs have lengths 1 to %d, and the beam may go to length %d. The paper's rules score a program by `+
				`the targets that it draws. Our beam also keeps only one program for each state of the machine, and can be guided by a network.`,
				paperLength, search.DefaultDepth)},
			Claims: []report.Claim{
				atLeast("Hit ratio", theirs.Points[0].Y-tolerance, last(lines[0].points(hitRatio))).paperClaim("Rules at width 500 do well (80% of tasks)."),
				atLeast("Hit ratio, by rules at width 500", targetAccuracy, rules).aim("Our beam solves at least 95%."),
				atLeast(fmt.Sprintf("Hit ratio at width 50, where the rules at 500 have %v", rules), max(rules.Y-slack, targetAccuracy), tenth).
					aim("The learned guide matches the rules at a tenth of their width."),
			},
			Figures: append(plotPair("Beam search", x, lines, theirs), plot("Work", x, nodes, lines)),
		}
	}
}

// matchers compares the four ways to decide whether two drawings show the same shape.
func matchers(pl *planner) func() report.Section {
	const recognised = 0.9 // the least query accuracy at which a matcher counts as working
	lines := mapSlice(paper.Matchers, func(match string) line {
		return pl.overTests(&trials, match, nil, []int{0, 1}, func(sloppiness int) test {
			return test{Match: match, Tasks: taskSet{
				Count: quickOrFull(pl, 15, 150), Shortest: 2, Longest: longestPicture, Invented: true, Pictures: true, Sloppiness: float32(sloppiness),
			}}
		})
	})
	return func() report.Section {
		by := func(match string) []report.Point { return lines[slices.Index(paper.Matchers, match)].points(accuracy) }
		return report.Section{
			Text: []string{`A matcher decides whether a drawing in an output is one from the input. The paper lists four, and uses the homography. ` +
				`Boards hold polygons, letters and invented characters, either copied or drawn again each time as by another hand. ` +
				`The embedded reader names polygons and letters under every matcher, so the invented characters tell them apart. ` +
				`The drawings come from the generator that the reader was trained on, not from people.`},
			Claims: []report.Claim{
				atLeast("Query accuracy", recognised, by("homography")[0]).paperClaim("The homography serves to match copied drawings."),
				atLeast("Query accuracy", recognised, by("learned")[1]).aim("The learned matcher gets at least 90% of redrawn tasks right."),
			},
			Figures: plotPair("Matchers", report.Axis{Label: "Drawings", Names: []string{"copied", "redrawn"}}, lines),
		}
	}
}
