# Flat triangles, for fitting the budget.
camera: {eye: [1, 2, 5], target: [0, 0, 0]}
objects:
  - &one {model: ../../../examples/still-life/gem.obj, position: [-0.8, 0, -0.8]}
  - {<<: *one, position: [0, 0, -0.8]}
  - {<<: *one, position: [0.8, 0, -0.8]}
  - {<<: *one, position: [-0.8, 0, 0]}
  - {<<: *one, position: [0, 0, 0]}
  - {<<: *one, position: [0.8, 0, 0]}
  - {<<: *one, position: [-0.8, 0, 0.8]}
  - {<<: *one, position: [0, 0, 0.8]}
  - {<<: *one, position: [0.8, 0, 0.8]}
