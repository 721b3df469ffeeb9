camera: {eye: [0, 2, 3.6], target: [0, 0.3, 0]}
ambient: [0.1, 0.1, 0.14]
lights:
  - {to_light: [-1, 1, 0.6], color: [0.9, 0.7, 0.4]}
  - {to_light: [1, 0.4, 0.3], color: [0.2, 0.4, 0.9]}
  - {to_light: [0.5, 1, -0.3], color: [0.2, 0.6, 0.3]}
objects:
  - {model: floor.obj, material: {color: [0.45, 0.45, 0.5]}}
  - {model: ../torus.obj, position: [0, 0.6, 0], rotation: [25, 0, 10], scale: 0.8,
     material: {color: [0.8, 0.2, 0.1]}}
