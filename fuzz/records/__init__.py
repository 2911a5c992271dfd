"""What runs leave in a folder beside their cases, and how folders add up."""
