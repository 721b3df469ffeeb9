# Highlights over smooth textured quads, for fitting the budget.
camera: {eye: [0, 8, 14], target: [0, 0, 0]}
viewer: distant
objects:
  - &one {model: ../../../examples/05-two-packs/planet.obj, position: [-2.5, 0, -1.25],
          material: {shininess: 12, specular_color: [0.2, 0.2, 0.2]}}
  - {<<: *one, position: [0, 0, -1.25]}
  - {<<: *one, position: [2.5, 0, -1.25]}
  - {<<: *one, position: [-2.5, 0, 1.25]}
  - {<<: *one, position: [0, 0, 1.25]}
  - {<<: *one, position: [2.5, 0, 1.25]}
