"""Starts the launcher, which is a package so that Python compiles it only once."""

from _launcher import runs

runs.main()
