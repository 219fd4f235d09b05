# A named subscript keeps its position.
HairEyeColor[Hair = "Black", , ]
HairEyeColor[, Eye = "Blue", "Male"]
