package puzzle

var choiceWeights = weights{0, 1.6, 1, 1, -0.3, -0.5, -1, 1, -1, -0.3, 0}
