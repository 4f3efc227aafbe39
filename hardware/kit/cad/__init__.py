"""Files for a laser cutter and a 3D printer. Only this package needs the `cad` extra."""
