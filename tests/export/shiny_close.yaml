# Highlights from the texture, on faces that are clipped, subdivided, fogged and cut out.
camera: {eye: [0, 0.3, 1.5], target: [0, 0, -3], fov: 70}
fog: {near: 2, far: 12, color: "#405060"}
lights:
  - {to_light: [0.3, 0.4, -1], color: [0.8, 0.7, 0.5]}
  - {to_light: [-1, 1, 1], color: [0.4, 0.5, 0.8]}
  - {type: spot, position: [2, 2, 0], target: [0, 0, -2], color: [1, 0.3, 0.3]}
objects:
  - {model: ../../examples/still-life/table.obj, position: [0, -0.2, 0], scale: 5,
     material: {shininess: 12, highlight: texture}}
  - {model: ../../examples/torus.obj, position: [1.6, 0.5, -1], rotation: [60, 0, 20],
     material: {specular: phong, shininess: 40, highlight: texture}}
  - {model: ../../examples/level/grate.obj, position: [-1.2, -0.2, -1.5],
     material: {shininess: 4, highlight: texture}}
