camera: {eye: [0.6, 1.2, 3.2], target: [0, 0, 0], fov: 60}
fog: {near: 2, far: 8, color: "#405060"}
objects:
  - model: &knot ../../examples/08-reflections/knot.obj
    position: [1.55, 0.6, 2.5]
    material: {two_sided: true, reflection: {image: chrome.png, mode: replace}}
  - model: *knot
    position: [-0.8, 0.9, -1]
    material: {color: "#204080", shininess: 20, highlight: texture, reflection: lacquer.png}
  - model: *knot
    position: [-1, -0.9, 0.4]
    static: true
    material: {color: "#803020", reflection: {image: rim.png, color: "#40d0ff"}}
