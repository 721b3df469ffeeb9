# The models and images are written by ../generators/still_life.py.
version: 1
camera: {eye: [0, 2.5, 5.2], target: [0, 0.55, 0], fov: 32}
background: "#08060c"
ambient: [0.17, 0.15, 0.19]
fog: {near: 6, far: 13, color: "#08060c"}
lights:
  - {type: directional, to_light: [-0.62, 0.66, 0.42], color: [1.05, 0.93, 0.76]} # key
  - {type: directional, to_light: [0.6, -0.05, 0.8], color: [0.16, 0.2, 0.32]} # fill
  - {type: directional, to_light: [0.8, 0.3, -0.52], color: [0.5, 0.62, 0.85]} # rim
objects:
  - model: curtain.obj
  - model: table.obj
  - model: edge.obj
  - model: vase.obj
    material: {color: [0.74, 0.74, 0.78], shininess: 80}
  - model: knot.obj
    material: {color: [0.72, 0.56, 0.26], shininess: 24, specular_color: [1, 0.88, 0.55]}
  - model: gem.obj
  - model: pear.obj
  - model: apple.obj
  - model: orange.obj
