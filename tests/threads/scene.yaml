# Baked and shiny meshes, a texture, fog, lamps and subdivision: every path of a draw.
camera: {eye: [0, 1, 3], target: [0, -0.3, 0]}
fog: {near: 2, far: 9, color: "#182440"}
lights:
  - {to_light: [0, 1, 1], color: [0.5, 0.5, 0.5]}
  - {type: point, position: [1, 0.4, 1], color: [2, 1, 0.4], range: 2.5, dynamic: true}
  - {type: spot, carried: true, position: [0.2, 0, 0], target: [0, 0, -3]}
objects:
  - {model: ../../examples/05-two-packs/crate.obj, position: [0, -2, 0], scale: [9, 1, 9], static: true}
  - {model: ../../examples/05-two-packs/planet.obj, position: [1.6, 0, 0], material: {shininess: 8}}
  - {model: ../../examples/torus.obj, position: [-3, 0, -4], scale: 0.5}
