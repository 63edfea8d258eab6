version: 1
name: parade
board: 5x4
shapes: shapes
colours:
  - red
  - navy: "#1f3a6e"
transforms: [shift, become, recolour, keep-flag, turn-90]
