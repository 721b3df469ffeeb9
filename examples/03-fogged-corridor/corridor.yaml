# Sections whose borders meet are compiled into one surface, which no turn of the camera can crack.
units_per_metre: 512
objects:
  - {model: corridor.obj, position: [0, 0, 0]}
  - {model: corridor.obj, position: [0, 0, -2]}
  - {model: corridor.obj, position: [0, 0, -4]}
  - {model: corridor.obj, position: [0, 0, -6]}
  - {model: corridor.obj, position: [0, 0, -8]}
  - {model: corridor.obj, position: [0, 0, -10]}
  - {model: corridor.obj, position: [0, 0, -12]}
