"""From a profile to what is generated, and the machines that it is compiled for."""
