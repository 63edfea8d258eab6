package lab

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// twins answer each task in the slowest, plainest way, with every right answer.
var twins = map[string]func(set nn.Matrix, size Size) []float64{
	MaxDifference: func(u nn.Matrix, _ Size) []float64 {
		var most float32
		for i := range u.Rows {
			for j := range u.Rows {
				most = max(most, u.Row(i)[8]-u.Row(j)[8])
			}
		}
		return []float64{float64(most)}
	},
	FurthestPair: func(u nn.Matrix, _ Size) []float64 {
		answers, most, classes := map[float64][]float64{}, 0.0, colourPairs()
		for i := range u.Rows {
			for j := range u.Rows {
				name := colours[slices.Index(u.Row(i)[9:], 1)] + "-" + colours[slices.Index(u.Row(j)[9:], 1)]
				if class := slices.Index(classes, name); class >= 0 && i != j {
					d := manhattan(u, i, j, 8)
					answers[d], most = append(answers[d], float64(class)), max(most, d)
				}
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(answers[most])))
	},
	MonsterTrainer: func(u nn.Matrix, _ Size) []float64 {
		cost, _ := everyRoute(u)
		return []float64{cost}
	},
	SubsetSum: func(u nn.Matrix, _ Size) []float64 {
		var sums []float32
		for _, x := range u.Data {
			for _, sum := range sums {
				sums = append(sums, sum+x)
			}
			sums = append(sums, x)
		}
		if slices.Contains(sums, 0) {
			return []float64{1}
		}
		return []float64{0}
	},
	PairSquares: func(u nn.Matrix, _ Size) []float64 {
		var sum float64
		for i := range u.Rows {
			for j := range u.Rows {
				d := manhattan(u, i, j, 1)
				sum += d * d
			}
		}
		return []float64{sum}
	},
	Knapsack: func(u nn.Matrix, _ Size) []float64 {
		var best func(i int, room float32) float32
		best = func(i int, room float32) float32 {
			switch {
			case room < 0:
				return float32(math.Inf(-1))
			case i == u.Rows:
				return 0
			}
			return max(best(i+1, room), u.Row(i)[1]+best(i+1, room-u.Row(i)[0]))
		}
		return []float64{float64(best(0, u.Row(0)[2]))}
	},
	Jumps: func(u nn.Matrix, size Size) []float64 {
		var walk func(at, jumps int) []float64
		walk = func(at, jumps int) (ends []float64) {
			if jumps == 0 {
				return []float64{float64(slices.Index(u.Row(at)[3:], 1))}
			}
			var others []int
			for i := range u.Rows {
				if i != at {
					others = append(others, i)
				}
			}
			order := func(i, j int) int { return cmp.Compare(manhattan(u, at, i, 2), manhattan(u, at, j, 2)) }
			for _, i := range others {
				if order(i, slices.MinFunc(others, order)) == 0 {
					ends = append(ends, walk(i, jumps-1)...)
				}
			}
			return ends
		}
		return walk(rowWhere(u, 2, 1), size.Jumps)
	},
}

func manhattan(u nn.Matrix, i, j, axes int) (d float64) {
	for axis := range axes {
		d += math.Abs(float64(u.Row(i)[axis]) - float64(u.Row(j)[axis]))
	}
	return d
}

func rowWhere(u nn.Matrix, feature int, value float32) int {
	for i := range u.Rows {
		if u.Row(i)[feature] == value {
			return i
		}
	}
	return -1
}

// everyRoute tries each choice of the levels on the way.
func everyRoute(u nn.Matrix) (least float64, fewest int) {
	least = math.Inf(1)
	target := int(u.Row(0)[3])
	for stops := range 1 << (target - 1) {
		cost, hops, at := 0.0, 0, 0
		for level := 1; level <= target; level++ {
			if level == target || stops>>(level-1)&1 == 1 {
				cost += float64(level-at) * manhattan(u, rowWhere(u, 2, float32(at)), rowWhere(u, 2, float32(level)), 2)
				hops, at = hops+1, level
			}
		}
		if cost < least || cost == least && hops < fewest {
			least, fewest = cost, hops
		}
	}
	return least, fewest
}

func draw(t *testing.T, name string, size Size, count int, stream Stream) []setnet.Sample {
	t.Helper()
	task, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	samples, err := task.Generate(size, count, 1, stream)
	if err != nil || len(samples) != count {
		t.Fatalf("%s: got %d samples and error %v, want %d", name, len(samples), err, count)
	}
	return samples
}

// twinTasks returns the tasks that have one answer for a set, each with a default size that its twin can take.
func twinTasks() (all []Task) {
	for _, task := range Tasks() {
		if task.Name == Knapsack {
			task.size.Objects = 10
		}
		if task.Quantities == nil {
			all = append(all, task)
		}
	}
	return all
}

func TestAlgorithmsAgreeWithTheirTwins(t *testing.T) {
	for _, task := range twinTasks() {
		if twins[task.Name] == nil {
			t.Fatalf("%s has no twin; add one to twins", task.Name)
		}
		rng := rand.New(rand.NewPCG(1, 2))
		for trial := range 300 {
			size := Size{task.minObjects + trial%(task.size.Objects+2-task.minObjects), 1 + trial%4}
			set := task.draw(rng, size.Objects)
			got, tied := task.solve(set, size)
			want := twins[task.Name](set, size)
			if tied != (len(want) > 1) || !tied && math.Abs(got-want[0]) > 1e-9 {
				t.Fatalf("%s of %v: got %v (tied: %v), want %v", task.Name, set, got, tied, want)
			}
		}
	}
}

func TestSamplesHaveOneRightAnswer(t *testing.T) {
	for _, task := range twinTasks() {
		for _, s := range draw(t, task.Name, task.size, 100, Train) {
			want := twins[task.Name](s.Objects, task.size)
			if len(want) != 1 || !task.right(s.Answer, want[0]) {
				t.Fatalf("%s of %v: got %v, want %v", task.Name, s.Objects, s.Answer, want)
			}
		}
	}
}

func TestStreamsRepeatAndDiffer(t *testing.T) {
	for _, task := range Tasks() {
		for _, objects := range []int{task.minObjects, task.maxObjects} {
			size := Size{Objects: objects}
			train := draw(t, task.Name, size, 6, Train)
			if u := train[0].Objects; u.Rows != objects || u.Cols != len(task.Features) {
				t.Errorf("%s: got a %d×%d set, want %d×%d", task.Name, u.Rows, u.Cols, objects, len(task.Features))
			}
			if !reflect.DeepEqual(train[:3], draw(t, task.Name, size, 3, Train)) {
				t.Errorf("%s: fewer samples are not the first of more", task.Name)
			}
			if reflect.DeepEqual(train, draw(t, task.Name, size, 6, Test)) {
				t.Errorf("%s: the test samples are those of training", task.Name)
			}
		}
	}
}

func TestHopsHaveEqualShares(t *testing.T) {
	counts := map[int]int{}
	for _, s := range draw(t, MonsterTrainer, Size{}, 500, Train) {
		_, hops := everyRoute(s.Objects)
		counts[hops]++
	}
	for hops := 3; hops <= 7; hops++ {
		if len(counts) != 5 || counts[hops] < 70 || counts[hops] > 130 {
			t.Fatalf("got %v routes by hops, want about 100 each of 3 to 7", counts)
		}
	}
}

func TestBodiesAttractAndKeepTheirMomentum(t *testing.T) {
	// At a distance of 10, which is also the softening, a unit of mass pulls by 400 × 10 / 200^1.5 = √2.
	pair, r := nn.Matrix{Rows: 2, Cols: 5, Data: []float32{0, 0, 0, 1, 1, 10, 0, 0, 0, 2}}, math.Sqrt2
	if got, want := nextStates(pair), []float64{2 * r, 1, 2 * r, 1, 10 - r, 0, -r, 0}; !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, s := range draw(t, Physics, Size{}, 100, Train) {
		for axis := range 2 {
			change := 0.0
			for i := range s.Objects.Rows {
				body := s.Objects.Row(i)
				change += float64(body[4]) * (s.ObjectAnswers[4*i+2+axis] - float64(body[2+axis]))
			}
			if !near(change, 0) {
				t.Fatalf("the momentum of %v changes by %v", s.Objects, change)
			}
		}
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

func TestSubsetSumIsBalancedAndHard(t *testing.T) {
	var counts [7]int
	for _, s := range draw(t, SubsetSum, Size{}, 2000, Train) {
		counts[smallestZeroSum(s.Objects.Data)]++
	}
	// Were none thrown away, over 400 would be this easy.
	if easy := counts[1] + counts[2] + counts[6]; counts[0] < 930 || counts[0] > 1070 || easy == 0 || easy > 100 {
		t.Errorf("got %v samples by the size of the smallest zero sum", counts)
	}
}

func TestGenerateRefuses(t *testing.T) {
	for _, c := range []struct {
		task  string
		size  Size
		count int
		want  string
	}{
		{"sudoku", Size{}, 1, "choose from max-difference"},
		{SubsetSum, Size{Objects: 13}, 1, "2 to 12 objects"},
		{MonsterTrainer, Size{Objects: -1}, 1, "3 to 60 objects"},
		{FurthestPair, Size{Jumps: 2}, 1, "no number of jumps"},
		{Jumps, Size{Jumps: -2}, 1, "1 to 256 jumps"},
		{Jumps, Size{}, -1, "cannot draw"},
		{Jumps, Size{}, math.MaxInt, "cannot draw"},
	} {
		task, err := Find(c.task)
		if err == nil {
			_, err = task.Generate(c.size, c.count, 1, Train)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got error %v", c, err)
		}
	}
}
