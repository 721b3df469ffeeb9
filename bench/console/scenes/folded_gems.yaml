# Point lights folded into each mesh's rig, for fitting the budget.
camera: {eye: [1, 2, 5], target: [0, 0, 0]}
fold_lamps: true
lights:
  - {type: point, position: [1, 1, 1], range: 3}
  - {type: point, position: [-1, 1, 0], range: 2}
objects:
  - &one {model: ../../../examples/still-life/gem.obj, position: [-0.8, 0, -0.8],
          material: {specular: none}}
  - {<<: *one, position: [0, 0, -0.8]}
  - {<<: *one, position: [0.8, 0, -0.8]}
  - {<<: *one, position: [-0.8, 0, 0]}
  - {<<: *one, position: [0, 0, 0]}
  - {<<: *one, position: [0.8, 0, 0]}
  - {<<: *one, position: [-0.8, 0, 0.8]}
  - {<<: *one, position: [0, 0, 0.8]}
  - {<<: *one, position: [0.8, 0, 0.8]}
