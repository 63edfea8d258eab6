package experiment

// The rules that decide whether a claim holds. Every verdict in a report is computed by one of them, from means
// over the seeds.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/bench/report"
)

const (
	// perfect is the least mean score that counts as "every task".
	perfect = 0.99
	// tolerance is how far a mean score may lie from a published value and still reproduce it. It is also the
	// margin by which one score must exceed another to count as better.
	tolerance = 0.1
)

// A finding is the result of a rule: whether it held, and a sentence that gives the measurements and the rule.
type finding struct {
	held     bool
	evidence string
	untested bool
	cause    report.Cause
}

// paperClaim returns the finding as the verdict on a claim that a paper makes.
func (f finding) paperClaim(text string) report.Claim {
	c := f.aim(text)
	c.Published = true
	return c
}

// aim returns the finding as the verdict on one of this project's own aims.
func (f finding) aim(text string) report.Claim {
	c := report.Claim{Text: text, Held: f.held && !f.untested, Untested: f.untested, Evidence: f.evidence}
	if !f.held && !f.untested {
		c.Cause = f.cause
	}
	return c
}

// because gives the cause to report if the finding did not hold.
func (f finding) because(cause report.Cause) finding {
	f.cause = cause
	return f
}

// needsFullRun marks a finding as untested in a quick study. It is for a rule that compares networks or finds one
// wanting, of which brief training shows nothing either way.
func (pl *planner) needsFullRun(f finding) finding {
	f.untested = pl.quick
	return f
}

// mayNeedFullRun marks a finding as untested if it fails in a quick study. It is for a level to be reached, which
// brief training or a narrow search can show but not rule out.
func (pl *planner) mayNeedFullRun(f finding) finding {
	f.untested = pl.quick && !f.held
	return f
}

func (f finding) and(g finding) finding {
	return finding{f.held && g.held, strings.TrimSpace(f.evidence + " " + g.evidence), f.untested || g.untested, cmp.Or(f.cause, g.cause)}
}

// atLeast holds if no point is below the bound.
func atLeast(what string, bound float64, points ...report.Point) finding {
	worst := slices.MinFunc(points, func(a, b report.Point) int { return cmp.Compare(a.Y, b.Y) })
	if len(points) > 1 {
		what += ", at its lowest"
	}
	return finding{held: worst.Y >= bound, evidence: fmt.Sprintf("%s: %v; needs at least %s.", what, worst, report.Number(bound))}
}

// below holds if the point is below the bound.
func below(what string, bound float64, p report.Point) finding {
	return finding{held: p.Y < bound, evidence: fmt.Sprintf("%s: %v; must be below %v.", what, p, bound)}
}

// exceeds holds if a is greater than b by more than the margin.
func exceeds(what string, a, b report.Point, margin float64) finding {
	rule := "the first must be greater"
	if margin > 0 {
		rule += fmt.Sprint(" by more than ", margin)
	}
	return finding{held: a.Y > b.Y+margin, evidence: fmt.Sprintf("%s: %v against %v; %s.", what, a, b, rule)}
}

// outgrows holds if a is more than factor times b.
func outgrows(what string, a, b report.Point, factor float64) finding {
	return finding{held: a.Y > factor*b.Y, evidence: fmt.Sprintf("%s: %v against %v; the first must be over %v times the second.", what, a, b, factor)}
}

// agrees holds if ours is within the tolerance of theirs at every x that both have.
func agrees(what string, ours, theirs []report.Point) finding {
	var pairs []string
	held := true
	for _, p := range theirs {
		if i := slices.IndexFunc(ours, func(q report.Point) bool { return q.X == p.X }); i >= 0 {
			held = held && math.Abs(ours[i].Y-p.Y) <= tolerance
			pairs = append(pairs, fmt.Sprintf("at %v, %s (published %v)", p.X, report.Number(ours[i].Y), p.Y))
		}
	}
	return finding{held: held && len(pairs) > 0, evidence: fmt.Sprintf("%s: %s. Each must be within %v.", what, strings.Join(pairs, "; "), tolerance)}
}

// published returns a series of published values, one for each x.
func published(name string, xs []int, ys ...float64) report.Series {
	s := report.Series{Name: name, Published: true}
	for i, x := range xs {
		s.Points = append(s.Points, report.Point{X: float64(x), Y: ys[i]})
	}
	return s
}

func highest(points []report.Point) report.Point {
	return slices.MaxFunc(points, func(a, b report.Point) int { return cmp.Compare(a.Y, b.Y) })
}

func last(points []report.Point) report.Point { return points[len(points)-1] }
