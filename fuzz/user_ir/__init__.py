"""Users' own files: the configurations that they mean, and the parts of them that can be used."""
