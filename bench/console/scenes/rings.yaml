# Smooth quads, for fitting the budget.
camera: {eye: [0, 8, 14], target: [0, 0, 0]}
objects:
  - &one {model: ../../../examples/torus.obj, position: [-3, 0, -1.5]}
  - {<<: *one, position: [0, 0, -1.5]}
  - {<<: *one, position: [3, 0, -1.5]}
  - {<<: *one, position: [-3, 0, 1.5]}
  - {<<: *one, position: [0, 0, 1.5]}
  - {<<: *one, position: [3, 0, 1.5]}
