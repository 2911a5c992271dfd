"""Running compiled code, on the host CPU or in Unicorn, as hostilely as the ABI allows."""
