camera: {eye: [0.4, 1.2, 3], target: [0, 0.5, 0]}
fog: {near: 1, far: 8, color: "#a06048"}
objects:
  - {model: ../../examples/blinn-phong/floor.obj}
  - {model: ../../examples/torus.obj, position: [0, 0.5, -3]}
  - {model: panes.obj}
