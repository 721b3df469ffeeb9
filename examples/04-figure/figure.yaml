# The model is written by ../generators/example_models.py.
camera: {eye: [2.6, 1.5, 2.2], target: [0, 0.9, 0], fov: 36}
objects:
  - model: figure.gltf
