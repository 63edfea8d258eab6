package experiment

// analogies repeats the figures and the table of the analogy paper, each with the paper's method and with ours.
var analogies = Suite{
	Name:  "analogies",
	Title: "Solving visual analogies using neural algorithmic reasoning, reproduced",
	text: []string{
		`This page repeats the experiments of Sonwane, Shroff, Vig, Srinivasan and Dash (AAAI-22 student abstract, with its supplement). ` +
			`"Paper's method" is our implementation of what they describe, with their losses. "Ours" is the best that likewise has. ` +
			`Stars and rows marked "published" are their values; all else was measured. ` +
			`A point is the mean of three seeds, and a whisker or bracket runs from the least to the greatest.`,
		`Each task has three examples, which determine the answer to its query. Hit ratio is the paper's measure: the share of tasks ` +
			`in which a program is found for the first example alone. Query accuracy is the share in which, given all three, ` +
			`the answer is the true one. A search that reports success can be wrong, so the second is the one to trust.`,
		`A program counts only if it fits on raw latents, as in the paper's Algorithm 1. Ours uses cover search. ` +
			`In Figures 3, 10 and 11 the paper's method uses its beam search on raw latents, 100 wide in the full run, on at most 60 tasks a point: ` +
			`its exhaustive searches take too long at these lengths, and might find a little more.`,
	},
	experiments: []experiment{
		{"figure-3", "Figure 3: programs of every length, and withheld shapes", overview},
		{"figure-7", "Figure 7: the latent spaces", latentMaps},
		{"figure-8", "Figure 8: pictures drawn from latents", reconstructions},
		{"figure-9", "Figure 9: transforms in a row", drift},
		{"table-1", "Table 1: a network or a vector for each transform", vectors},
		{"figure-10", "Figure 10: shapes withheld from the image encoder", readers},
		{"figure-11", "Figure 11: shapes and positions withheld from the transforms", withheld},
		{"figure-12", "Figure 12: the time that search takes", searches},
		{"polygons", "Beyond the paper: transforms that saw only the four polygons", polygons},
		{"beam", "Beyond the paper: beam search, by rules and by a learned guide", beams},
		{"matchers", "Beyond the paper: the four matchers", matchers},
	},
}
