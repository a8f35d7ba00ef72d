"""Observers that run inside the port's process. R's counterparts are in ``r_reference/port/``."""
