# A floor and a ring, baked nearly black. The game moves the lamp.
version: 1
camera: {eye: [0, 2.2, 4], target: [0, -0.3, 0]}
background: "#000000"
ambient: [0.06, 0.06, 0.1]
units_per_metre: 1024
lights:
  - {type: point, position: [0, 0.3, 0], color: [2, 1.5, 0.8], range: 3, dynamic: true}
objects:
  - {model: ../blinn-phong/floor.obj, scale: [0.3, 1, 0.3], static: true, longest_edge: 0.7}
  - {model: ../torus.obj, position: [0, -0.25, 0], scale: 0.6, static: true}
