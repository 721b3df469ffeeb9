# Faint highlights over flat textured triangles, for fitting the budget.
camera: {eye: [0, 3, 5], target: [0, 0, 0]}
viewer: distant
objects:
  - &one {model: ../../../examples/level/boulder.obj, position: [-1.5, 0, -1.5],
          material: {shininess: 30, specular_color: [0.1, 0.1, 0.1]}}
  - {<<: *one, position: [0, 0, -1.5]}
  - {<<: *one, position: [1.5, 0, -1.5]}
  - {<<: *one, position: [-1.5, 0, 0]}
  - {<<: *one, position: [0, 0, 0]}
  - {<<: *one, position: [1.5, 0, 0]}
  - {<<: *one, position: [-1.5, 0, 1.5]}
  - {<<: *one, position: [0, 0, 1.5]}
  - {<<: *one, position: [1.5, 0, 1.5]}
