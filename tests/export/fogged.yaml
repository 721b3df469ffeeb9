camera: {eye: [0, 1.5, 4], target: [0, 0, 0]}
background: "#304058"
fog: {near: 3, far: 9, color: "#304058"}
objects:
  - {model: ../../examples/still-life/table.obj, position: [0, -1, -2]}
  - {model: ../../examples/torus.obj, position: [0.5, 0.3, 0], rotation: [40, 0, 20], scale: [-0.6, 0.6, 0.9]}
