# The model and images are written by ../generators/reflections.py.
version: 1
camera: {eye: [0, 0, 9], target: [0, 0, 0], fov: 28}
background: "#182030"
lights:
  - {to_light: [-0.5, 0.65, 0.6], color: [0.8, 0.78, 0.72]}
objects:
  - name: chrome
    model: knot.obj
    position: [-1.3, 1.1, 0]
    material:
      reflection: {image: chrome.png, mode: replace}
  - name: car paint
    model: knot.obj
    position: [1.3, 1.1, 0]
    material:
      color: "#c01018"
      reflection: lacquer.png
  - name: rim light
    model: knot.obj
    position: [-1.3, -1.1, 0]
    material:
      color: "#303858"
      reflection: {image: rim.png, color: "#40d0ff"}
  - name: toon
    model: knot.obj
    position: [1.3, -1.1, 0]
    material:
      reflection: {image: toon.png, color: "#ffd040", mode: replace}
