package likewise

import (
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// A Status says how solving ended.
type Status string

// The statuses of a result.
const (
	Solved   Status = "solved"   // a program fits every example
	Unsolved Status = "unsolved" // the search ended without one
	Timeout  Status = "timeout"  // the context ended first; Stopped says how
)

// A Bound is what ended a search early: "depth", "width", "memory", "effort",
// "time" for the context's deadline, or "interrupt" if the context was cancelled.
type Bound string

// A Result is the outcome of solving a task. As JSON, it is what likewise solve --json prints.
type Result struct {
	// Task and World are the names of the task, and of the world that took it.
	Task   string `json:"task"`
	Status Status `json:"status"`
	World  string `json:"world"`
	// Program fits every example. It is nil unless the task is solved, and for a sheet of several puzzles.
	Program program.Program `json:"program,omitzero"`
	// Shortest reports that the search proved that no shorter program fits.
	Shortest bool    `json:"shortest"`
	Seconds  float64 `json:"seconds"`
	// Answers has an entry for each query of an analogy, for each puzzle of a sheet, and one for any other form.
	// If the task is not solved they may hold a guess, but only those of grids and figures hold an output.
	Answers []Answer `json:"answers"`
	// Pages has an entry for each page of a sheet. A sheet is solved if every page
	// was read, and there is at least one puzzle, and every puzzle is solved.
	Pages []Page `json:"pages,omitempty"`
	// Doubts has a message for each unlikely interpretation of a picture that the program relies on.
	Doubts []string `json:"doubts,omitempty"`
	// Unexplained says why the task is unsolved, where the search can tell.
	Unexplained *Unexplained `json:"unexplained,omitempty"`
	// Nearest is set for a task of grids that no program fits.
	Nearest *Nearest `json:"nearest,omitempty"`
	// Stopped is the bound that ended the search, if one did.
	Stopped Bound `json:"stopped,omitempty"`
	// EffortCutShort reports that the context ended a search of grids before its [Options.Effort]
	// was spent, so that another run may give another result.
	EffortCutShort bool `json:"effort_cut_short,omitempty"`
	// States counts the memories that the search kept, and Nodes the partial programs that it expanded.
	States int `json:"states"`
	Nodes  int `json:"nodes"`

	boards    int
	sightings func() task.Parts[[]task.Sighting]
}

// An Answer is the program's output for one query, or for the missing figure.
// That of an odd one out is the chosen figure.
type Answer struct {
	Output
	// Determined reports that every program that fits the examples, of any
	// length, gives this answer. If not, Rival is one that does not, unless
	// the search stopped before it could tell.
	//
	// In a scene, it means that every fitting program that costs less than one step
	// more than the cheapest gives this answer. A more elaborate one might not.
	// In a puzzle of figures, it means a confidence of 0.9 or more with nothing left unexplained.
	Determined bool   `json:"determined"`
	Rival      *Rival `json:"rival,omitempty"`
	// Choice is the index of the best of the query's choices, and Choices has the
	// verdict on each. Their order plays no part. Both are nil if there were none.
	// Where no choice fits, or several fit equally well, Guess is set in place of Choice.
	Choice  *int     `json:"choice,omitempty"`
	Guess   *int     `json:"guess,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
	// Attempts are one or two different grids, best first, whether or not a task
	// of grids is solved. The first is the Output. Programs has the program that
	// made each, and Fits whether that program fits every example.
	Attempts []Grid            `json:"attempts,omitempty"`
	Programs []program.Program `json:"programs,omitempty"`
	Fits     []bool            `json:"fits,omitempty"`
	// Explanation gives the rule in plain sentences or, if none was found, the likely cause.
	Explanation string `json:"explanation,omitempty"`
	// Confidence, from 0 to 1, is how often an answer like this one is right.
	// It is that of the choice or the guess if there is one, and of the first attempt for a grid.
	Confidence float64 `json:"confidence"`
	// Puzzle is set in an answer to a sheet.
	Puzzle *Puzzle `json:"puzzle,omitempty"`
}

// A Rival is a program that also fits every example, with its other answer.
type Rival struct {
	Program program.Program `json:"program"`
	Output
	// TellApart is an input on which the two programs differ. An example with
	// this input would rule one of them out.
	TellApart []Object `json:"tell_apart"`
}

// Unexplained names an object in an example's output that no program explains.
type Unexplained struct {
	Example int    `json:"example"` // an index into the task's examples
	Object  Object `json:"object"`
	Message string `json:"message"`
}

// A Choice is the verdict on one of a query's choices.
type Choice struct {
	// Score runs from 0 to 1, and those of a query add up to 1. It is higher
	// for a choice that a simpler program gives, and gives more exactly. If the rule
	// may be wrong, up to half is shared out evenly, for "none of these".
	Score float64 `json:"score"`
	// Program fits the examples and gives this choice. It is nil if none was found.
	Program program.Program `json:"program,omitzero"`
	// Reason says in a plain sentence what is wrong with a choice that was rejected.
	Reason string `json:"reason,omitempty"`
	// Box is the place of a choice that is printed on a sheet, and Label the letter or number by it, if any.
	Box   Box    `json:"box,omitzero"`
	Label string `json:"label,omitempty"`
}

// Nearest is the program that came closest to fitting the examples of a task of grids.
type Nearest struct {
	Program program.Program `json:"program"`
	// Wrong has, for each example, the cells of its output that the program gets wrong.
	Wrong [][]Cell `json:"wrong"`
}

// A Cell is in column X and row Y, counted from 0 at the top left.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}
