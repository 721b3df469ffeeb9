camera: {eye: [0, 2, 3.6], target: [0, 0.3, 0]}
ambient: [0.1, 0.1, 0.14]
lights:
  - {type: spot, position: [-0.6, 3, 1], target: [0, 0, 0], color: [1.4, 1.3, 1], angle: 24}
objects:
  - {model: floor.obj, material: {color: [0.45, 0.45, 0.5]}}
  - {model: ../torus.obj, position: [0, 0.6, 0], rotation: [25, 0, 10], scale: 0.8,
     material: {color: [0.8, 0.2, 0.1]}}
