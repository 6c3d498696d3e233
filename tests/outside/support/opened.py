"""Run by Blender. Opens each mesh with its importer's defaults, and prints what Blender makes of it."""
import json
import sys

import bmesh
import bpy

IMPORTERS = {"stl": bpy.ops.import_mesh.stl, "ply": bpy.ops.import_mesh.ply}

found = []
for path in json.loads(sys.argv[-1]):
    IMPORTERS[path[-3:]](filepath=path)
    [opened] = bpy.context.selected_objects
    mesh = bmesh.new()
    mesh.from_mesh(opened.data)
    mesh.transform(opened.matrix_world)
    mesh.normal_update()
    found.append(
        {
            "peak": list(max((vertex.co for vertex in mesh.verts), key=lambda place: place.z)),
            "bottom": min(vertex.co.z for vertex in mesh.verts),
            "facesUp": all(face.normal.z > 0 for face in mesh.faces),
            "closed": all(edge.is_manifold and edge.is_contiguous for edge in mesh.edges),
            "volume": mesh.calc_volume(signed=True),
        }
    )
print("FOUND", json.dumps(found))
