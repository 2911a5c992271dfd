"""The profiles that ship with the package."""
