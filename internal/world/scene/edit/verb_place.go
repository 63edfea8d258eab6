package edit

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// placeVerbs move parts, and leave them facing as they were.
var placeVerbs = []*verb{
	{
		name: "move", usage: ":X:Y[:own]", cost: 3, trait: role.Place,
		doc: "Moves each part right and down, by shares of the panel",
		propose: func(from, to *role.Item, at site) []string {
			by := to.Box.Centre().Sub(from.Box.Centre())
			own := when(at.hasTurnedFigures, vectorText(at.frame.Inverse().Apply(by))+":own")
			return append(own, vectorText(by), vectorText(to.Centre.Sub(from.Centre)))
		},
		build: func(a *action, args *arguments) {
			by, own := args.vector(), args.own(a)
			a.cost += slantCost(by)
			a.phrase = "move " + role.Direction(by.X, by.Y)
			a.apply = func(it *role.Item, at site) {
				if own {
					*it = it.Moved(at.frame.Apply(by))
				} else {
					*it = it.Moved(by)
				}
			}
		},
	},
	{
		name: "move-to", usage: ":X:Y", cost: 3, trait: role.Place,
		doc: "Moves each part to a place, measured from the panel's centre",
		propose: func(_, to *role.Item, _ site) []string {
			return []string{vectorText(to.Box.Centre()), vectorText(to.Centre)}
		},
		build: func(a *action, args *arguments) {
			place := args.vector()
			a.phrase = "move to the middle"
			if place != (geom.Vec{}) {
				a.phrase, a.cost = "move to the place that the example shows", a.cost+1.3+slantCost(place)
			}
			a.apply = func(it *role.Item, _ site) { moveTo(it, place) }
		},
	},
	{
		name: "revolve", usage: ":DEGREES[:own]", cost: 2.1, trait: role.Place,
		doc: "Moves each part clockwise round the centre of the shape that it is in, or of the panel",
		propose: func(from, to *role.Item, at site) []string {
			pivot := at.pivot()
			return isometryTexts(geom.Rotation(to.Centre.Sub(pivot).Angle()-from.Centre.Sub(pivot).Angle()), at.board)
		},
		build: func(a *action, args *arguments) {
			m, how := args.rotation(a)
			a.phrase, a.apply = "move round by "+how, func(it *role.Item, at site) { mapPlace(it, m.on(at.board), at.pivot()) }
		},
	},
	{
		name: "move-across", usage: ":LINE[:own]", cost: 2.4, trait: role.Place,
		doc: "Moves each part to the mirror image of its place",
		propose: func(from, to *role.Item, at site) []string {
			across := to.Centre.Sub(from.Centre).Angle() + 90
			return isometryTexts(geom.Reflection(45*math.Round(across/45)), at.board)
		},
		build: func(a *action, args *arguments) {
			m, how := args.reflection(a)
			a.phrase, a.apply = "change sides, "+how, func(it *role.Item, at site) { mapPlace(it, m.on(at.board), at.pivot()) }
		},
	},
	{
		name: "move-round", usage: ":STEPS:OF", cost: 3.6, trait: role.Place,
		doc: "Moves each part clockwise along the edge of a square that has so many places",
		propose: func(from, to *role.Item, at site) (texts []string) {
			share := geom.SquareShare(to.Centre.Sub(at.pivot())) - geom.SquareShare(from.Centre.Sub(at.pivot()))
			for _, places := range []float64{8, 12, 16} {
				texts = append(texts, decimal(math.Round(math.Remainder(share, 1)*places))+":"+decimal(places))
			}
			return texts
		},
		build: func(a *action, args *arguments) {
			steps, places := args.whole(-100, 100), args.whole(4, 100)
			a.cost += math.Log(float64(places) / 8)
			a.phrase = "move " + stepping(steps, "place") + " round the edge"
			a.apply = func(it *role.Item, at site) {
				from := it.Centre.Sub(at.pivot())
				to := geom.OnSquare(geom.SquareShare(from) + float64(steps)/float64(places)).Times(max(math.Abs(from.X), math.Abs(from.Y)))
				*it = it.Moved(to.Sub(from))
			}
		},
	},
	{
		name: "move-corners", usage: ":N[:own]", cost: 2.4, trait: role.Place,
		doc: "Moves each part N corners clockwise along the outline that it is on or in",
		propose: func(_, _ *role.Item, _ site) (texts []string) {
			for _, n := range []string{"1", "-1", "2", "-2", "3", "-3", "4", "-4"} {
				texts = append(texts, n, n+":own")
			}
			return texts
		},
		build: func(a *action, args *arguments) {
			n, own := args.whole(-100, 100), args.flag("own")
			a.cost += 0.3 * math.Abs(float64(n))
			if !own {
				a.cost += ownCost // a person follows an outline the same way, however the figure lies
			}
			a.phrase = "move " + stepping(n, "corner") + " along the outline"
			a.apply = func(it *role.Item, at site) { at.track(it.Centre, own).advance(it, n) }
		},
	},
	{
		name: "put", usage: ":PART:X:Y", cost: 3.6, trait: role.Place,
		doc: "Puts each part at a distance from the centre of another",
		propose: func(_, to *role.Item, at site) (texts []string) {
			for r, other := range at.plainReferences() {
				texts = append(texts, r.name+":"+vectorText(to.Box.Centre().Sub(other.Box.Centre())))
			}
			return texts
		},
		build: func(a *action, args *arguments) {
			r, by := args.reference(a), args.vector()
			a.cost += slantCost(by)
			a.phrase = "go " + beside(by) + " " + r.phrase
			a.apply = r.using(func(it, other *role.Item, _ site) { moveTo(it, other.Box.Centre().Add(by)) })
		},
	},
	{
		name: "put-against", usage: ":PART:SIDE:GAP", cost: 3.3, trait: role.Place,
		doc: "Puts each part by the top, bottom, left or right of another",
		propose: func(_, to *role.Item, at site) (texts []string) {
			for r, other := range at.plainReferences() {
				by := to.Box.Centre().Sub(other.Box.Centre())
				side := int(math.Round(by.Angle()/90)+4) % 4
				gap := by.Dot(geom.Polar(1, float64(90*side))) - reachTogether(to, other, side)
				texts = append(texts, when(math.Abs(gap) < to.Size, r.name+":"+sides[side]+":"+decimal(gap))...)
			}
			return texts
		},
		build: func(a *action, args *arguments) {
			r, side, gap := args.reference(a), slices.Index(sides, args.text()), args.number(-1, 1)
			args.require(side >= 0)
			direction := geom.Polar(1, float64(90*side))
			a.phrase = "go " + beside(direction) + " " + r.phrase
			a.apply = r.using(func(it, other *role.Item, _ site) {
				moveTo(it, other.Box.Centre().Add(direction.Times(reachTogether(it, other, side)+gap)))
			})
		},
	},
}

var sides = []string{"right", "bottom", "left", "top"}

// reachTogether is the distance between the centres of two boxes that touch on a side.
func reachTogether(a, b *role.Item, side int) float64 {
	both := a.Box.Size().Add(b.Box.Size()).Times(0.5)
	return [...]float64{both.X, both.Y}[side&1]
}

// slantCost is paid for a second coordinate that is not zero.
func slantCost(v geom.Vec) float64 {
	if v.X != 0 && v.Y != 0 {
		return 1
	}
	return 0
}

// moveTo puts both of an item's centres in one place, as it is not known which of them the example centred.
func moveTo(it *role.Item, place geom.Vec) {
	*it = it.Moved(place.Sub(it.Box.Centre()))
	it.Centre = place
}

// mapPlace moves an item to the image of its place under a map about a pivot.
func mapPlace(it *role.Item, m geom.Matrix, pivot geom.Vec) {
	if min(it.Centre.Distance(pivot), it.Box.Centre().Distance(pivot)) < role.PlaceTolerance {
		return // it is at the pivot, by one of its centres
	}
	image := func(at geom.Vec) geom.Vec { return m.Apply(at.Sub(pivot)).Add(pivot) }
	centre := image(it.Centre)
	*it = it.Moved(image(it.Box.Centre()).Sub(it.Box.Centre()))
	it.Centre = centre
}

// pivot is the centre of the outermost shape around the item, or else of the panel.
func (s site) pivot() (centre geom.Vec) {
	for i := s.index; i >= 0 && s.Board[i].Container >= 0; {
		i = s.Board[i].Container
		centre = s.Board[i].Centre
	}
	return centre
}

func stepping(n int, noun string) string {
	if n < 0 {
		return role.Counted(-n, noun) + " anticlockwise"
	}
	return role.Counted(n, noun) + " clockwise"
}

func beside(by geom.Vec) string {
	switch role.Direction(by.X, by.Y) {
	case "up":
		return "above"
	case "down":
		return "below"
	}
	if by.Length() < role.PlaceTolerance {
		return "to the middle of"
	}
	return "beside"
}
