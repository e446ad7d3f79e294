"""Measurements against targets and peers, run by `make bench`."""
