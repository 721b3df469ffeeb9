camera: {eye: [0, 2, 3.6], target: [0, 0.3, 0]}
ambient: [0.1, 0.1, 0.14]
lights:
  - {type: point, position: [-0.8, 1.2, 1], color: [2, 1.7, 1.2], range: 3.5}
  - {type: point, carried: true, position: [1.3, -0.3, -2.8], color: [0.4, 1, 2], range: 2.5}
objects:
  - {model: floor.obj, material: {color: [0.45, 0.45, 0.5]}, static: true}
  - {model: ../torus.obj, position: [0, 0.6, 0], rotation: [25, 0, 10], scale: 0.8, static: true,
     material: {color: [0.8, 0.2, 0.1]}}
