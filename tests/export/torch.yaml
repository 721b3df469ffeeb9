camera: {eye: [0, 1, 3], target: [0, -0.3, 0], fov: 50}
ambient: [0, 0, 0]
fog: {near: 2, far: 9, color: "#182440"}
lights:
  - {type: point, position: [-2, 1, -2], color: [0.2, 0.4, 1], range: 4}
  - {type: point, position: [1, 0.4, 1], color: [2, 1, 0.4], range: 2.5, dynamic: true}
  - {type: spot, position: [-1, 2, 1], target: [-1, 0, 1], color: [0.3, 1, 0.3], dynamic: true}
  - {to_light: [0, 1, 0], color: [0.1, 0.1, 0.1], dynamic: true}
  - {type: spot, carried: true, position: [0.2, 0, 0], target: [0, 0, -3], color: [0.5, 0.2, 0.2]}
  - {type: point, position: [0, 0.3, -1], color: [0.5, 0, 0.5], dynamic: true}
  - {type: point, position: [2, 0.3, 0], color: [0, 0.5, 0.5], range: 2, dynamic: true}
objects:
  - {model: ../../examples/blinn-phong/floor.obj, scale: [0.3, 1, 0.3], static: true, longest_edge: 0.5}
  - {model: ../../examples/torus.obj, scale: 0.5, rotation: [30, 20, 0]}
