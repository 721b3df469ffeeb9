version: 1
units_per_metre: 1024
objects:
  - {model: ../torus.obj, material: {color: [0.6, 0.08, 0.1], specular: blinn, shininess: 24}}
