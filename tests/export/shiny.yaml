fog: {near: 4, far: 14, color: "#405060"}
objects:
  - {model: ../../examples/torus.obj, material: {specular: phong, shininess: 12}}
  - {model: ../../examples/05-two-packs/planet.obj, position: [1.6, 1, 0], material: {shininess: 30}}
  - {model: ../../examples/05-two-packs/crate.obj, position: [-2, 0, 0], material: {shininess: 4}}
