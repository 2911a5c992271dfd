"""What the build under test shows of why a case fails, and whether two cases fail for one reason."""
