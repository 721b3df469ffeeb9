# Large textured faces close to the eye, with highlights, point lights and fog all at once: the
# benchmark's deepest stack.
camera: {eye: [-0.8, 1.55, -1.7], target: [0.9, 0.5, -5], fov: 60}
fog: {near: 1, far: 14, color: "#182440"}
subdivision: 1
lights:
  - {type: directional, to_light: [1, 2, 1]}
  - {type: point, carried: true, position: [0.25, -0.2, -0.5], range: 4}
  - {type: point, position: [1, 1.4, -5], range: 8}
  - {type: spot, position: [0, 3, -4], target: [0, 0, -4], angle: 40}
objects:
  - {model: ../../examples/level/floors.obj, material: {shininess: 8}}
  - {model: ../../examples/level/walls.obj, material: {shininess: 8, two_sided: true}}
