# Phong against Blinn-Phong: docs/lighting.md goes through it.
# The models and the image are written by ../generators/blinn_phong.py.
version: 1
camera: {eye: [0, 0, 3], target: [0, 0, 0], fov: 45}
background: "#1a1a1a"
ambient: [0.05, 0.05, 0.05]
subdivision: 4 # the floor's own vertices keep its planks straight, at less cost
lights:
  - {type: point, position: [0, 0, 0], color: [0.5, 0.5, 0.5]} # diffuse and specular alike
objects:
  - model: floor.obj
    material: {specular: blinn, shininess: {blinn: 4, phong: 1}, specular_color: [1, 1, 1]}
  # It only marks the light's place: unlit, with its faces turned away from the light inside it.
  - model: light-marker.obj
    material: {color: [1, 1, 1], unlit: true}
