"""Makes the sample game's textures and models: `python3 -B content/art/make`. Needs only the standard library."""

from pathlib import Path

import cloud
import digits
import figures
import harbour
import models
import textures
import tiles

ART = Path(__file__).resolve().parent.parent

for model in (*models.ALL, *figures.ALL, *harbour.ALL):
    (ART / "models" / f"{model.__name__}.glb").write_bytes(model().glb())
for texture in (*textures.ALL, *cloud.ALL, digits.digits, tiles.cellar_tiles):
    (ART / "textures" / f"{texture.__name__}.png").write_bytes(texture().png())
