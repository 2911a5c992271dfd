"""Grade a fault by how likely a real program is to meet it."""
