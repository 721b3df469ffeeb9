camera: {eye: [0.7, -0.3, -0.4], target: [-0.6, 0, -3], fov: 70}
fog: {near: 0.5, far: 7, color: "#506078"}
objects:
  - {model: ../../examples/03-fogged-corridor/corridor.obj, rotation: [0, 0, 10]}
  - {model: ../../examples/03-fogged-corridor/corridor.obj, rotation: [0, 0, 10], position: [0, 0, -2], scale: [1, 1, 3]}
