camera: {eye: [0, 1, 4], target: [0, 0, 0]}
ambient: [0.1, 0.1, 0.1]
lights:
  - {type: point, position: [1.5, 1, 2], color: [1, 0.7, 0.4], range: 7}
  - {type: spot, position: [-2, 3, 1], target: [0, 0, 0], color: [0.3, 0.5, 1]}
objects:
  - {model: ../../examples/torus.obj, position: [-1, 0, 0], scale: 0.7, material: {shininess: 20}}
  - {model: ../../examples/05-two-packs/planet.obj, position: [1, 0, 0], scale: 0.7,
     material: {specular: phong, shininess: 6}}
