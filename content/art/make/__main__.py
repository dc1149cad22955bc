"""Makes the sample game's textures and models: `python3 -B content/art/make`. Needs only the standard library."""

from pathlib import Path

import models
import textures

ART = Path(__file__).resolve().parent.parent

for name, make_model in models.ALL.items():
    (ART / "models" / f"{name}.glb").write_bytes(make_model().glb())
for name, make_texture in textures.ALL.items():
    (ART / "textures" / f"{name}.png").write_bytes(make_texture().png())
