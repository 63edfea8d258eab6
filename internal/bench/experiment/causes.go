package experiment

// Why the claims of the analogy paper that a full run does not reproduce come out as they do. What is called tested was
// found by BenchmarkCauses, on one seed, and docs/benchmarks.md has its figures. A cause is shown only if its claim fails.

import "github.com/likewise/likewise/internal/bench/report"

// separately introduces what an experiment outside the report found.
const separately = "In a separate experiment, on one seed, "

var (
	whyProgramsAreMissed = report.Cause{
		Tested: separately + "the same beam found every long program when its transforms did not drift. " +
			"With the paper's losses it missed a few, and still did when five times as wide. So the cause is drift.",
		Conjecture: "The authors' transforms drifted less, or their exhaustive search found ways round the drift that a beam drops.",
	}
	whyPositionsAreLoose = report.Cause{
		Tested: separately + "position came to explain nearly all the variance as the latent shrank from our 32 numbers to 4. " +
			"With room for everything, squared error keeps the shapes too; with little, it keeps position, which varies most.",
		Conjecture: "The authors' autoencoder had less room or less training. The paper gives no size, but says that its shapes became indistinguishable.",
	}
	whySmallIsGood = report.Cause{
		Tested: "Ours is worse than the larger one, but still draws the shapes. " + separately +
			"it became much worse both when made narrower still, and when given a fifth of the training.",
		Conjecture: "The authors' small autoencoder, whose size the paper does not give, was weaker than ours.",
	}
	whyVectorsDoNotFall = report.Cause{
		Tested: "Our vectors drift from the second shift on, as the plot of the chain itself shows, but the hit ratio hardly depends on the chain's length. " +
			separately + "most chains of six shifts had the effect of at most two, since the board is small, and a search may find the shorter program.",
		Conjecture: "The paper's table, whose caption says accuracy, scores the chain itself, and the authors' vectors drifted less than ours.",
	}
	whyShapesMatterLess = report.Cause{
		Tested: separately + "the hit ratio fell far below the published values on programs of shifts alone. So our transforms do not " +
			"generalise better. A conversion replaces a withheld shape, and programs with conversions hide the failure.",
		Conjecture: "Fewer of the authors' tasks had conversions. The paper does not say which of its two sets of programs it used.",
	}
	whyPositionsMatterMore = report.Cause{
		Tested: separately + "four positions that covered every row and column cost almost nothing, and four that missed a row or a column cost much. " +
			"The latent has a part for each, and a transform cannot learn what to do with one that it never saw. Our seeds withhold positions at random.",
		Conjecture: "The positions that the authors kept covered the rows and columns for longer. That would not explain their 0.59 from a single position.",
	}
	whyNaiveGrowsSlowly = report.Cause{
		Tested: "Most generating programs have a shorter one that fits the example, and search stops there. " + separately +
			"the work grew fivefold or more with each step of the program that was found. So the claim holds by that length, and this rule understates it.",
	}
)
