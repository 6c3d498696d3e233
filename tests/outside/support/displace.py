"""Run by Blender. Types each tile's import settings into a grid and a Displace modifier, and saves its vertices."""
import array
import json
import sys

import bpy

OFF_ON = {"off": False, "on": True}


def numbers(text):
    return [float(part) for part in text.replace("×", ",").split(",")]


for tile in json.loads(sys.argv[-1]):
    # Each field is taken out as it is typed in, so that a new one cannot be passed over.
    fields = tile["settings"]
    across, down = numbers(fields.pop("Grid Subdivisions"))
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=int(across), y_subdivisions=int(down))
    grid = bpy.context.object
    grid.dimensions = [*numbers(fields.pop("Grid Dimensions")), 0]
    grid.location = numbers(fields.pop("Grid Location", "0, 0, 0"))

    texture = bpy.data.textures.new("heights", "IMAGE")
    texture.image = bpy.data.images.load(tile["file"])
    texture.image.colorspace_settings.name = fields.pop("Color Space")
    texture.use_clamp = OFF_ON[fields.pop("Texture Clamp")]
    texture.extension = fields.pop("Texture Extension").upper()
    texture.use_interpolation = OFF_ON[fields.pop("Texture Interpolation")]

    modifier = grid.modifiers.new("heights", "DISPLACE")
    modifier.texture = texture
    modifier.texture_coords = fields.pop("Displace Coordinates")
    modifier.strength = fields.pop("Displace Strength")
    modifier.mid_level = fields.pop("Displace Midlevel")
    assert not fields, fields

    mesh = grid.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    mesh.transform(grid.matrix_world)
    positions = array.array("f", bytes(12 * len(mesh.vertices)))
    mesh.vertices.foreach_get("co", positions)
    with open(tile["file"] + ".vertices", "wb") as file:
        positions.tofile(file)
