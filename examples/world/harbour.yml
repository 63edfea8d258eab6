version: 1
name: harbour
board: 5x4
shapes: shapes    # boat.png, buoy.png and fish.png
colours:
  - red
  - green
  - navy: "#1f3a6e"    # without the quotes, YAML would see a comment
transforms: [shift, become, recolour, select, mirror-left-right]
