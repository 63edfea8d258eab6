package puzzle

var choiceWeights = weights{-0.2, 1.2, 0, 0, -0.65, -2.2, 2.3, 0, -1.65}
