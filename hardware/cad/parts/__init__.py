"""The printed parts, one to a file. Each is drawn in its place, with the stand at home."""
