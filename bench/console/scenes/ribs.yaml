# Flat quads, for fitting the budget.
camera: {eye: [2, 3, 9], target: [0, 0, 0]}
objects:
  - &one {model: ../../../examples/level/rib.obj, position: [0, -1, -3]}
  - {<<: *one, position: [0, -1, -1.8]}
  - {<<: *one, position: [0, -1, -0.6]}
  - {<<: *one, position: [0, -1, 0.6]}
  - {<<: *one, position: [0, -1, 1.8]}
  - {<<: *one, position: [0, -1, 3]}
