# Seen from close by: faces to subdivide, with and without a highlight and a second pass.
camera: {eye: [0, 0.5, 4], target: [0, -0.4, 0]}
fog: {near: 2, far: 12, color: "#406080"}
objects:
  - {model: ../../examples/blinn-phong/floor.obj, material: {specular: none}}
  - {model: ../../examples/05-two-packs/crate.obj, scale: 2, material: {specular: blinn, shininess: 2}}
  - {model: ../../examples/modes/floor.obj, scale: 4, position: [0, -2, 0]}
